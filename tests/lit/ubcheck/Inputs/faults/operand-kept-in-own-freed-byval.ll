; expect: not-incorrect
; The callee can write only its byval copy.
declare void @w(ptr byval(ptr),ptr) memory(argmem: readwrite) nounwind willreturn
define void @src(ptr %p) {
  %a=alloca ptr
  call void @w(ptr byval(ptr) %a,ptr readnone %p)
  ret void
}
define void @tgt(ptr %p) {
  %a=alloca ptr
  call void @w(ptr byval(ptr) %a,ptr readnone captures(address) %p)
  ret void
}
