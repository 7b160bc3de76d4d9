; expect: not-correct
; nofree forbids only freeing an allocation that existed before the call. The first callee may allocate and the second
; free that: allowed in the source, UB under the narrower nofree of the target.

declare i64 @open_() nosync
declare void @close_(i64) nosync
define void @src() nofree {
e:
  %h = call i64 @open_()
  call void @close_(i64 %h)
  ret void
}
define void @tgt() nofree {
e:
  %h = call i64 @open_()
  call void @close_(i64 %h) nofree
  ret void
}
