; expect: not-correct
; nofree forbids only freeing an allocation that existed before the call. The first callee may allocate and the second
; free that: allowed in the source, UB under the narrower nofree of the target.

define void @k() nofree { call void @f()
call void @f()
ret void }
define void @src()  {
e:
  call void @k()
  ret void
}
define void @tgt()  {
e:
  call void @f()
  call void @f() nofree
  ret void
}
declare void @f()
