; expect: incorrect
; The object that @p points to shrinks from 16 bytes to 1.
%S = type { i64, i64 }
@0 = internal global %S zeroinitializer, align 8
@p = constant ptr @0
define i32 @zero() {
ret i32 0
}
