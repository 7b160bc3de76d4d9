; RUN: opt -S -passes=infer-alignment %s
define void @f() {
  ret void
}
