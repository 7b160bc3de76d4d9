; RUN: opt -S -mtriple=x86_64 -loop-reduce -codegenprepare %s
define void @f() {
  ret void
}
