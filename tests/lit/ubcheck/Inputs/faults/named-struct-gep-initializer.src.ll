; expect: not-correct
; named struct gep initializer
%S = type { i64, i8 }
@a = global [32 x i8] zeroinitializer
@g = global ptr getelementptr (%S, ptr @a, i64 0, i32 1)
define i8 @f() {
ret i8 0
}
