; expect: not-correct
; why: The linker keeps @g only along with its associated global, which has changed.
@a = global i32 0
@b = global i32 0
@g = internal global i32 1, section "m", !associated !0
!0 = !{ptr @b}
define i32 @f() {
ret i32 0
}
