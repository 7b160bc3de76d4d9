; expect: not-correct
; One address may end one object and begin the next.
define i8 @src(i64 noundef %n, i1 noundef %c) {
  %p = inttoptr i64 %n to ptr
  %q = inttoptr i64 %n to ptr
  %s = select i1 %c, ptr %q, ptr %q
  %b = getelementptr i8, ptr %s, i64 -1
  %x = load i8, ptr %p
  %y = load i8, ptr %b
  ret i8 %y
}
define i8 @tgt(i64 noundef %n, i1 noundef %c) {
  %p = inttoptr i64 %n to ptr
  %b = getelementptr i8, ptr %p, i64 -1
  %x = load i8, ptr %p
  %y = load i8, ptr %b
  ret i8 %y
}
