; What any C file holds does not hide the bug that the user is after: a constant that two functions share, and
; a short memcpy.
; RUN: %faulty ubreduce %s --passes O2 -o %t | FileCheck %s
; CHECK: Wrong fold of udiv

@text = private unnamed_addr constant [3 x i8] c"hi\00"

define ptr @one() {
  ret ptr @text
}

define ptr @other() {
  ret ptr @text
}

define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 8, i1 false)
  ret void
}

define void @guilty(ptr %p) {
  %v = load <2 x i8>, ptr %p
  %w = udiv <2 x i8> %v, <i8 3, i8 5>
  store <2 x i8> %w, ptr %p
  call void @use(i8 0)
  ret void
}

declare void @use(i8)
