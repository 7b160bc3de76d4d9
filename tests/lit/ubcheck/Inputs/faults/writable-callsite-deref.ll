; expect: not-correct
; callee writable + call-site dereferenceable stores to a constant
@c=constant i8 0
define void @h(ptr writable %p){
ret void
}
define void @src() {
call void @h(ptr  @c)
ret void
}
define void @tgt() {
call void @h(ptr dereferenceable(1) @c)
ret void
}
