; ubcheck --llvm 22 pair.ll
define i8 @src(i8 %x) {
  %v1 = or i8 %x, 1
  %v2 = call noundef i8 @llvm.smin.i8(i8 %v1, i8 -127)
  %r = lshr i8 %v2, 1
  ret i8 %r
}

define i8 @tgt(i8 %x) {
  %v2 = call noundef i8 @llvm.smin.i8(i8 %x, i8 -127)
  %r = lshr i8 %v2, 1
  ret i8 %r
}

declare i8 @llvm.smin.i8(i8, i8)
