; expect: not-correct
; In a later LangRef, a pointer may outlive captures(address); only an access through it is undefined.

define ptr @src(ptr noundef captures(address) %a) {
  ret ptr %a
}
define ptr @tgt(ptr noundef captures(address) %a) {
  ret ptr null
}
