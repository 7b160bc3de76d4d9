; expect: not-correct
; A pointer loaded from argument memory is not based on the argument.
define i8 @get8(ptr %s) {
%q = load ptr, ptr %s
%v = load i8, ptr %q
ret i8 %v
}
define void @set8(ptr %s) {
%q = load ptr, ptr %s
store i8 1, ptr %q
ret void
}
@g = global i32 0
@g2 = global i32 0

define void @src() {
  %s = alloca [2 x ptr]
  %pv = insertelement <1 x ptr> poison, ptr @g, i32 0
  %sv = insertelement <1 x ptr> poison, ptr %s, i32 0
  call void @llvm.masked.scatter.v1p0.v1p0(<1 x ptr> %pv, <1 x ptr> %sv, <1 x i1> <i1 true>)
  call void @set8(ptr %s)
  ret void
}
define void @tgt() {
  %s = alloca [2 x ptr]
  %pv = insertelement <1 x ptr> poison, ptr @g, i32 0
  %sv = insertelement <1 x ptr> poison, ptr %s, i32 0
  call void @llvm.masked.scatter.v1p0.v1p0(<1 x ptr> %pv, <1 x ptr> %sv, <1 x i1> <i1 true>)
  call void @set8(ptr %s) memory(argmem: readwrite)
  ret void
}
