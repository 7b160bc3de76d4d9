; expect: not-incorrect
; ffs is cttz+1, or 0 for 0; a call uses its operand once.

define i32 @src(i32 %x) {
  %z=call i32 @llvm.cttz.i32(i32 %x,i1 false)
  %a=add i32 %z,1
  %r=urem i32 %a,33
  ret i32 %r
}
define i32 @tgt(i32 %x) {
  %r=call i32 @ffs(i32 %x)
  ret i32 %r
}
declare i32 @ffs(i32)
