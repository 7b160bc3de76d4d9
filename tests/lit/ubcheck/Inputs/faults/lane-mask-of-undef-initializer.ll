; expect: incorrect
; An active lane never follows one that is not.
@g = constant i8 undef
define <2 x i1> @src() {
  %n = load i8, ptr @g
  %m = call <2 x i1> @llvm.get.active.lane.mask(i8 0, i8 %n)
  ret <2 x i1> %m
}
define <2 x i1> @tgt() {
  ret <2 x i1> <i1 false, i1 true>
}
