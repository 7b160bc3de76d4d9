; expect: incorrect
; A parameter of a function that is not inlined is no manifest constant; the result is inverted in any case.
define i1 @src(i32 noundef %x) {
%r = call i1 @llvm.is.constant.i32(i32 %x)
ret i1 %r
}
define i1 @tgt(i32 noundef %x) {
%r = call i1 @llvm.is.constant.i32(i32 %x)
%n = xor i1 %r, true
ret i1 %n
}
