; expect: not-correct
; The two types are passed in different registers.
define void @src(ptr noundef %f) vscale_range(1,1) {
  call void %f(<vscale x 4 x i32> zeroinitializer)
  ret void
}
define void @tgt(ptr noundef %f) vscale_range(1,1) {
  call void %f(<4 x i32> zeroinitializer)
  ret void
}
