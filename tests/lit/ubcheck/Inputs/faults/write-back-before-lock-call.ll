; expect: not-correct
; why: A store may not be introduced where another thread may write the byte, as it may while the lock is not held.
@d = external global i8
declare void @lock() nounwind willreturn
define void @src() {
call void @lock()
store i8 1, ptr @d
ret void
}
define void @tgt() {
%v = load i8, ptr @d
store i8 %v, ptr @d
call void @lock()
store i8 1, ptr @d
ret void
}
