define float @f(float %x) {
  %v1 = fcmp nsz one float %x, 0.000000e+00
  %r = uitofp i1 %v1 to float
  ret float %r
}

@input.0 = global float 0xFFF8000020000000
@format = constant [15 x i8] c"%.0llx%016llx\0A\00"

define i32 @main() {
  %held.0 = load volatile float, ptr @input.0
  %result.0 = call float @f(float %held.0)
  %bitcast.0 = bitcast float %result.0 to i32
  %low = zext i32 %bitcast.0 to i64
  %printed = call i32 (ptr, ...) @printf(ptr @format, i64 0, i64 %low)
  ret i32 0
}

declare i32 @printf(ptr, ...)
