; {"format":1,"seed":7,"case":125,"arm":0,"sighting":1,"kind":"miscompile","undef":false,"solver":false,"parentage":1,"form":"49b3d973b04afa65","passes":"instcombine","llvm":"16.0.6"}
define i8 @f(i8 %0, i8 %1) {
  %3 = udiv i8 %0, %1
  ret i8 %3
}
