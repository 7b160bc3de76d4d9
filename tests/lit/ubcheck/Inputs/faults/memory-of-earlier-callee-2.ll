; expect: not-correct
; @init may allocate and store the pointer in its argument, and @fini may access that allocation. For the source that is
; newly allocated (inaccessible) memory. For the call of @fini it is neither argmem nor inaccessible, so the memory(...)
; on that call is broken.

declare void @init(ptr captures(none))
declare void @fini(ptr captures(none))
define void @src() memory(inaccessiblemem: readwrite) {
e:
  %l = alloca ptr
  call void @init(ptr %l)
  call void @fini(ptr %l)
  ret void
}
define void @tgt()  {
e:
  %l = alloca ptr
  call void @init(ptr %l)
  call void @fini(ptr %l) memory(argmem: readwrite, inaccessiblemem: readwrite)
  ret void
}
