; expect: not-incorrect
; why: Every load of the internal variable follows a store, so its last value is never read.
@t = internal global i32 0
declare void @k()
define i32 @f(i32 noundef %x) {
store i32 %x, ptr @t
%v = load i32, ptr @t
store i32 0, ptr @t
ret i32 %v
}
