; expect: incorrect
; The operand is defined further down in the text than its user.

define i8 @src(ptr noundef %p, i8 noundef %x) {
  br label %first

last:
  %r = call i8 %p(i8 %v)
  ret i8 %r

first:
  %v = add i8 %x, 1
  br label %last
}

define i8 @tgt(ptr noundef %p, i8 noundef %x) {
  br label %first

last:
  %r = call i8 %p(i8 %v)
  ret i8 %v

first:
  %v = add i8 %x, 1
  br label %last
}
