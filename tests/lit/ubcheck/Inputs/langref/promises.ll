; Promises that a target may not gain, volatile accesses, and calls that are not the library's.

@g = global i8 0
@h = global i8 0
@text = private constant [3 x i8] c"ab\00"
@format = private constant [3 x i8] c"%s\00"
declare i64 @strlen(ptr)
declare i32 @abs(i32)
declare i32 @putchar(i32)
declare i32 @printf(ptr, ...)
declare ptr @strcpy(ptr, ptr)

define ptr @same(ptr %p) {
  ret ptr %p
}
define i8 @first(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: not-correct
define ptr @src_noalias_result(ptr %p) {
  %r = call ptr @same(ptr %p)
  ret ptr %r
}
define ptr @tgt_noalias_result(ptr %p) {
  %r = call noalias ptr @same(ptr %p)
  ret ptr %r
}

; expect: not-correct
define i8 @src_initializes_operand(ptr %p) {
  %r = call i8 @first(ptr %p)
  ret i8 %r
}
define i8 @tgt_initializes_operand(ptr %p) {
  %r = call i8 @first(ptr initializes((0, 1)) %p)
  ret i8 %r
}

; expect: not-correct
define void @src_initializes_volatile(ptr %p) {
  store volatile i8 0, ptr %p
  ret void
}
define void @tgt_initializes_volatile(ptr initializes((0, 1)) %p) {
  store volatile i8 0, ptr %p
  ret void
}

; expect: not-correct
define i64 @src_nobuiltin() {
  %n = call i64 @strlen(ptr @text) nobuiltin
  ret i64 %n
}
define i64 @tgt_nobuiltin() {
  ret i64 2
}

; expect: not-correct
define i32 @src_no_builtins() "no-builtins" {
  %n = call i32 @abs(i32 -2)
  ret i32 %n
}
define i32 @tgt_no_builtins() "no-builtins" {
  ret i32 2
}

; expect: correct
define i32 @src_other_builtin() "no-builtin-strlen" {
  %n = call i32 @abs(i32 -2)
  ret i32 %n
}
define i32 @tgt_other_builtin() "no-builtin-strlen" {
  ret i32 2
}

; expect: not-correct
define void @src_store_may_not_return() {
  store volatile i8 0, ptr @g
  unreachable
}
define void @tgt_store_may_not_return() {
  unreachable
}

; expect: not-correct
define i8 @src_divide_after_store(i8 noundef %x) {
  store volatile i8 0, ptr @g
  %r = udiv i8 1, %x
  ret i8 %r
}
define i8 @tgt_divide_after_store(i8 noundef %x) {
  %r = udiv i8 1, %x
  store volatile i8 0, ptr @g
  ret i8 %r
}

; expect: correct
define i8 @src_divide_after_load(i8 noundef %x) {
  %v = load volatile i8, ptr @g
  %r = udiv i8 1, %x
  ret i8 %r
}
define i8 @tgt_divide_after_load(i8 noundef %x) {
  %r = udiv i8 1, %x
  %v = load volatile i8, ptr @g
  ret i8 %r
}

; expect: not-incorrect
define void @src_dead_store_across() {
  store i8 1, ptr @h
  store volatile i8 0, ptr @g
  store i8 2, ptr @h
  ret void
}
define void @tgt_dead_store_across() {
  store volatile i8 0, ptr @g
  store i8 2, ptr @h
  ret void
}

; expect: not-correct
define i1 @src_volatile_null(ptr %p) {
  %v = load volatile i8, ptr %p
  %c = icmp eq ptr %p, null
  ret i1 %c
}
define i1 @tgt_volatile_null(ptr %p) {
  %v = load volatile i8, ptr %p
  ret i1 false
}

; expect: not-correct
define i8 @src_volatile_nosync() {
  %v = load volatile i8, ptr @g
  ret i8 %v
}
define i8 @tgt_volatile_nosync() nosync {
  %v = load volatile i8, ptr @g
  ret i8 %v
}

; expect: not-correct
define i8 @src_byval_is_read(ptr byval(i8) %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_byval_is_read(ptr byval(i8) %p) memory(none) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: correct
define void @src_sret_is_aligned(ptr sret(i32) %p) {
  store i32 0, ptr %p, align 1
  ret void
}
define void @tgt_sret_is_aligned(ptr sret(i32) %p) {
  store i32 0, ptr %p, align 4
  ret void
}

; expect: not-incorrect
define void @src_low_byte() {
  call i32 @putchar(i32 321)
  ret void
}
define void @tgt_low_byte() {
  call i32 @putchar(i32 65)
  ret void
}

; expect: incorrect
define void @src_other_byte() {
  call i32 @putchar(i32 66)
  ret void
}
define void @tgt_other_byte() {
  call i32 @putchar(i32 65)
  ret void
}

; expect: not-incorrect
define void @src_same_text() {
  call i32 (ptr, ...) @printf(ptr @format, ptr @text)
  ret void
}
define void @tgt_same_text() {
  call i32 (ptr, ...) @printf(ptr @text, ptr @text)
  ret void
}

; expect: not-incorrect
define void @src_nothing_printed() {
  call i32 (ptr, ...) @printf(ptr getelementptr (i8, ptr @text, i64 2))
  store i8 0, ptr null
  ret void
}
define void @tgt_nothing_printed() {
  store i8 0, ptr null
  ret void
}

; expect: not-correct
define void @src_overlap() {
  ret void
}
define void @tgt_overlap() {
  %a = alloca i8
  store i8 0, ptr %a
  call ptr @strcpy(ptr %a, ptr %a)
  ret void
}

; expect: not-incorrect
define i8 @src_wider_load(ptr noalias dereferenceable(2) %p, ptr %q) {
  store i8 0, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_wider_load(ptr noalias dereferenceable(2) %p, ptr %q) {
  store i8 0, ptr %q
  %w = load <2 x i8>, ptr %p, align 1
  %v = extractelement <2 x i8> %w, i64 0
  ret i8 %v
}

; expect: not-incorrect
define void @src_split_volatile() {
  %a = alloca i16
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 2, i1 true)
  ret void
}
define void @tgt_split_volatile() {
  %a = alloca i8
  %b = alloca i8
  call void @llvm.memset.p0.i64(ptr %a, i8 0, i64 1, i1 true)
  call void @llvm.memset.p0.i64(ptr %b, i8 0, i64 1, i1 true)
  ret void
}

declare void @may_throw()
declare i32 @personality(...)

; An invoke catches only what its own call throws.
; expect: incorrect
define i8 @src_throws_before_invoke() personality ptr @personality {
  invoke void @may_throw() to label %done unwind label %pad
done:
  call void @may_throw()
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 1
}
define i8 @tgt_throws_before_invoke() personality ptr @personality {
  call void @may_throw()
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 1
}

; expect: not-incorrect
define i8 @src_only_resumes() personality ptr @personality {
  invoke void @may_throw() to label %next unwind label %again
next:
  invoke void @may_throw() to label %done unwind label %pad
again:
  %f = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %f
done:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 1
}
define i8 @tgt_only_resumes() personality ptr @personality {
  call void @may_throw()
  invoke void @may_throw() to label %done unwind label %pad
done:
  ret i8 0
pad:
  %e = landingpad { ptr, i32 } cleanup
  ret i8 1
}

; expect: not-incorrect
define ptr @src_masked_undef(ptr %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8)
  ret ptr %r
}
define ptr @tgt_masked_undef(ptr %p) {
  %r = call align 8 ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -8)
  ret ptr %r
}

; expect: incorrect
define ptr @src_masked_less(ptr %p) {
  %r = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %r
}
define ptr @tgt_masked_less(ptr %p) {
  %r = call align 8 ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -4)
  ret ptr %r
}
