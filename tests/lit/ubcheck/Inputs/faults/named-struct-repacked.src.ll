; expect: not-correct
; named struct repacked
%S = type { i8, i32 }
@g = global [4 x %S] zeroinitializer, align 4
define i8 @f() {
ret i8 0
}
