; expect: not-correct
; writable dereferenceable(8) stores back 8 bytes; the source only 4, and bytes 4-7 may be raced on
declare void @u()
declare void @up(ptr)

define void @src(ptr dereferenceable(8) %p) {
call void @up(ptr writable dereferenceable(4) %p)
ret void
}
define void @tgt(ptr dereferenceable(8) %p) {
call void @up(ptr writable dereferenceable(8) %p)
ret void
}
