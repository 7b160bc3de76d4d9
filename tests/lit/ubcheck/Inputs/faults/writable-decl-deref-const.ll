; expect: not-correct
; writable + dereferenceable stores to a constant
@c=constant i8 0
declare void @k(ptr writable)
define void @src() {
call void @k(ptr  @c)
ret void
}
define void @tgt() {
call void @k(ptr dereferenceable(1) @c)
ret void
}
