; expect: not-correct
; @u may read through the escaped copy before the write
declare void @u()
declare void @up(ptr)
@q=global ptr null
define void @src(ptr  %p) {
store ptr %p,ptr @q
call void @u()
store i8 0,ptr %p
ret void
}
define void @tgt(ptr initializes((0,1)) %p) {
store ptr %p,ptr @q
call void @u()
store i8 0,ptr %p
ret void
}
