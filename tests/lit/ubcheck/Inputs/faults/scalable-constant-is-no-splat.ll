; expect: not-correct
; The number is put in lane 1, and lane 0 is copied.
define i8 @src() {
  ret i8 3
}
define i8 @tgt() vscale_range(1,1) {
  %r = extractelement <vscale x 2 x i8> shufflevector (<vscale x 2 x i8> insertelement (<vscale x 2 x i8> zeroinitializer, i8 3, i32 1), <vscale x 2 x i8> poison, <vscale x 2 x i32> zeroinitializer), i32 0
  ret i8 %r
}
