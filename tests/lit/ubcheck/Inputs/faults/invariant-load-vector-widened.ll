; expect: not-correct
; invariant load vector widened

define i8 @src(ptr dereferenceable(2) %p) {
%r = load i8, ptr %p, !invariant.load !{}
%q = getelementptr i8, ptr %p, i64 1
store i8 7, ptr %q
ret i8 %r
}
define i8 @tgt(ptr dereferenceable(2) %p) {
%w = load <2 x i8>, ptr %p, align 1, !invariant.load !{}
%r = extractelement <2 x i8> %w, i32 0
%q = getelementptr i8, ptr %p, i64 1
store i8 7, ptr %q
ret i8 %r
}
