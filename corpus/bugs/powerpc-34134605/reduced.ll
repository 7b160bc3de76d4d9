; RUN: llc -O2 -mtriple=powerpc64le-unknown-linux-gnu < %s
define i64 @f(i64 %x, i64 %y) {
  %v1 = icmp sgt i64 %x, %y
  %v2 = sub nsw i64 %x, %y
  %r = select i1 %v1, i64 %v2, i64 0
  ret i64 %r
}
