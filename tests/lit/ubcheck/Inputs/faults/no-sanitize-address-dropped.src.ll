; expect: incorrect
; The variable may now be instrumented.
@g = global i32 0, no_sanitize_address
define i32 @zero() {
ret i32 0
}
