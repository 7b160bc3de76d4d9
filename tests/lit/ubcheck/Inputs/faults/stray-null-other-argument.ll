; expect: not-correct
; why: A GEP without inbounds may move a pointer from address 0, so %p may be null.

define i1 @src(ptr noundef %p,ptr noundef %r,i64 %n) {
  %q=getelementptr i8,ptr %p,i64 %n
  %v=load i8,ptr %q
  %m=getelementptr i8,ptr %p,i64 -1
  %c=icmp uge ptr %m,%r
  %d=icmp ugt ptr %p,%r
  %x=xor i1 %c,%d
  ret i1 %x
}
define i1 @tgt(ptr noundef %p,ptr noundef %r,i64 %n) {
  %q=getelementptr i8,ptr %p,i64 %n
  %v=load i8,ptr %q
  ret i1 false
}
