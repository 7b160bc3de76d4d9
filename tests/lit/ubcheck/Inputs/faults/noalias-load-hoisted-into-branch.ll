; expect: not-correct
; @f may write the bytes through another pointer and then exit. Only the target has read them.

define void @src(ptr noalias dereferenceable(4) align 4 %p, i1 noundef %c) {
  call void @f()
  %v = load i32, ptr %p
  ret void
}
define void @tgt(ptr noalias dereferenceable(4) align 4 %p, i1 noundef %c) {
  br i1 %c, label %a, label %b
a:
  %v = load i32, ptr %p
  br label %b
b:
  call void @f()
  ret void
}
declare void @f()
