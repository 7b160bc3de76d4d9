; expect: incorrect
; The address that is handed out is less aligned.
target datalayout = "Fn8"
declare void @f(ptr)
define internal void @h(ptr %p) align 64 {
  call void @f(ptr %p)
  ret void
}
define void @a() {
  call void @h(ptr @h)
  ret void
}

