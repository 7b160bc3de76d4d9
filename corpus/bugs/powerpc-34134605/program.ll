define i64 @f(i64 %x, i64 %y) {
  %v1 = icmp sgt i64 %x, %y
  %v2 = sub nsw i64 %x, %y
  %r = select i1 %v1, i64 %v2, i64 0
  ret i64 %r
}

@input.0 = global i64 -68719476737
@input.1 = global i64 9223372036854775807
@format = constant [15 x i8] c"%.0llx%016llx\0A\00"

define i32 @main() {
entry:
  %held.0 = load volatile i64, ptr @input.0
  %held.1 = load volatile i64, ptr @input.1
  %result.0 = call i64 @f(i64 %held.0, i64 %held.1)
  %printed = call i32 (ptr, ...) @printf(ptr @format, i64 0, i64 %result.0)
  ret i32 0
}

declare i32 @printf(ptr, ...)
