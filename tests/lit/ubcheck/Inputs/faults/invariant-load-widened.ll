; expect: not-correct
; invariant load widened

define i8 @src(ptr dereferenceable(2) %p) {
%r = load i8, ptr %p, !invariant.load !{}
%q = getelementptr i8, ptr %p, i64 1
store i8 7, ptr %q
ret i8 0
}
define i8 @tgt(ptr dereferenceable(2) %p) {
%w = load i16, ptr %p, align 1, !invariant.load !{}
%q = getelementptr i8, ptr %p, i64 1
store i8 7, ptr %q
ret i8 0
}
