; ubcheck --llvm 22 symbolic.ll
define i8 @src(i8 %x, i8 noundef %C1, i8 noundef %C2) {
  %v1 = or i8 %x, %C1
  %v2 = call noundef i8 @llvm.smin.i8(i8 %v1, i8 %C2)
  %r = lshr i8 %v2, %C1
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 noundef %C1, i8 noundef %C2) {
  %v2 = call noundef i8 @llvm.smin.i8(i8 %x, i8 %C2)
  %r = lshr i8 %v2, %C1
  ret i8 %r
}

declare i8 @llvm.smin.i8(i8, i8)
