; RUN: opt -passes=slp-vectorizer -slp-threshold=-100 -mtriple=x86_64 -S %s
define void @f(ptr %p, i32 %x, i32 %y) {
  %a = mul i32 %x, 3
  %b = mul i32 %y, 5
  %q = getelementptr i32, ptr %p, i64 1
  store i32 %a, ptr %p
  store i32 %b, ptr %q
  ret void
}
