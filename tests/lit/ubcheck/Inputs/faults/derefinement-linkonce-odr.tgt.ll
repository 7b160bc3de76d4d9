; expect: incorrect
; The @h that runs may be another module's copy, which still has nsw, so the freeze is needed.
define linkonce_odr i32 @h(i32 %x) noinline {
%r = add i32 %x, 1
ret i32 %r
}
define i32 @f(i32 noundef %x) {
%r = call i32 @h(i32 %x)
ret i32 %r
}

