; expect: incorrect
; The declaration no longer matches the definition.
declare void @d(i32)
@t = constant ptr @d
define i32 @zero() {
ret i32 0
}
