; expect: not-correct
; why: A GEP without inbounds may move a pointer from address 0, so %p may be null.

define dereferenceable_or_null(1) ptr @src(ptr noundef %p,i64 %n) {
  %q=getelementptr i8,ptr %p,i64 %n
  %v=load i8,ptr %q
  ret ptr %p
}
define dereferenceable(1) ptr @tgt(ptr noundef %p,i64 %n) {
  %q=getelementptr i8,ptr %p,i64 %n
  %v=load i8,ptr %q
  ret ptr %p
}
