define float @f(float %x, float %y) {
  %v1 = fneg nnan float %x
  %r = call float @llvm.minimumnum.f32(float %y, float %v1)
  ret float %r
}

declare float @llvm.minimumnum.f32(float, float)

@input.0 = global float -6.500000e+00
@input.1 = global float 0x7FF8000000000000
@format = constant [15 x i8] c"%.0llx%016llx\0A\00"

define i32 @main() {
  %held.0 = load volatile float, ptr @input.0
  %held.1 = load volatile float, ptr @input.1
  %result.0 = call float @f(float %held.0, float %held.1)
  %bitcast.0 = bitcast float %result.0 to i32
  %low = zext i32 %bitcast.0 to i64
  %printed = call i32 (ptr, ...) @printf(ptr @format, i64 0, i64 %low)
  ret i32 0
}

declare i32 @printf(ptr, ...)
