; expect: not-incorrect
; !range: The source is poison unless the high byte is 0, and then the low byte alone is the value, so no torn pair of bytes gives a new result.
define i16 @src(ptr noundef %p)  {
e:
  %v = load atomic i16, ptr %p unordered, align 2, !range !{i16 0, i16 256}
  ret i16 %v
}
define i16 @tgt(ptr noundef %p)  {
e:
  %q = getelementptr i8, ptr %p, i64 1
  %a = load atomic i8, ptr %p unordered, align 1
  %b = load atomic i8, ptr %q unordered, align 1
  %c = zext i8 %a to i16
  %d = zext i8 %b to i16
  %s = shl i16 %d, 8
  %v = or i16 %c, %s
  ret i16 %v
}
