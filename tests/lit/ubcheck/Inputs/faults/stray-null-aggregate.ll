; expect: not-correct
; why: A GEP without inbounds may move a pointer to address 0 and back, so the access does not prove that %p is not null.

define i1 @src(ptr noundef %p,i64 noundef %n) {
  %q=getelementptr i8,ptr %p,i64 %n
  %v=load i8,ptr %q
  %z=extractvalue {ptr,i8} zeroinitializer,0
  %c=icmp ne ptr %p,%z
  ret i1 %c
}
define i1 @tgt(ptr noundef %p,i64 noundef %n) {
  %q=getelementptr i8,ptr %p,i64 %n
  %v=load i8,ptr %q
  ret i1 true
}
