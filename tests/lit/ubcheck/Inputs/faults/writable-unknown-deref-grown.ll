; expect: not-correct
; writable with a larger dereferenceable stores to more bytes
declare void @u()
declare void @up(ptr)

define void @src(ptr dereferenceable(8) %p) {
call void @up(ptr writable  %p)
ret void
}
define void @tgt(ptr dereferenceable(8) %p) {
call void @up(ptr writable dereferenceable(8) %p)
ret void
}
