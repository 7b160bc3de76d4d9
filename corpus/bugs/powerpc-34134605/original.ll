; RUN: llc -O1 -mtriple=powerpc64le-unknown-linux-gnu < %s
define i64 @f(i64 noundef %x, i64 %y, i64 %z, i1 %c) {
  %v1 = icmp sge i64 %x, %y
  %v2 = sub nsw i64 %x, %y
  %v3 = select i1 %v1, i64 %v2, i64 0
  %v4 = add nuw nsw i64 %v3, %z
  %v5 = sext i1 %c to i64
  %v6 = add nuw i64 %v4, %v5
  %r = sub i64 %v6, %z
  ret i64 %r
}
