; What any C file holds does not hide the bug that the user is after: a constant that two functions share, and
; a short memcpy.
; RUN: ubreduce %s --passes O2 -o %t | FileCheck %s
; CHECK: Wrong fold of vector fshl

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
  %w = call <2 x i8> @llvm.fshl.v2i8(<2 x i8> zeroinitializer, <2 x i8> %v, <2 x i8> <i8 1, i8 0>)
  store <2 x i8> %w, ptr %p
  call void @use(i8 0)
  ret void
}

declare void @use(i8)
