; expect: not-correct
; why: A store may not be introduced where another thread may write the byte, as it may while the lock is not held.
@d = external global i8
declare void @unlock()
declare void @lock()
define void @src() {
store i8 1, ptr @d
call void @unlock()
call void @lock()
ret void
}
define void @tgt() {
store i8 1, ptr @d
call void @unlock()
%v = load i8, ptr @d
store i8 7, ptr @d
store i8 %v, ptr @d
call void @lock()
ret void
}
