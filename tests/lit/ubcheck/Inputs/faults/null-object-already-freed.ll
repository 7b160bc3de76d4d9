; expect: not-correct
; %p may point to a freed object at address 0, for which inbounds still holds.

define noundef ptr @src(ptr noundef %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  br i1 %c, label %z, label %o
o:
  ret ptr %p
z:
  %e = getelementptr inbounds i8, ptr %p, i64 4
  ret ptr %e
}
define noundef ptr @tgt(ptr noundef %p) null_pointer_is_valid {
  %c = icmp eq ptr %p, null
  br i1 %c, label %z, label %o
o:
  ret ptr %p
z:
  %e = getelementptr inbounds i8, ptr %p, i64 4
  %v = load i8, ptr %p
  ret ptr %e
}
