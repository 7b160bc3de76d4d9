; Undef may also come from memory, from a call, or be in only some bits of an argument.
; RUN: %exits 3 ubcheck %s | FileCheck %s
; RUN: ubcheck --disable-undef-input --func src_load --func src_call %s

; CHECK: @src_load: unknown: it seems to be wrong if memory
define i8 @src_load(ptr %p) {
  %v = load i8, ptr %p
  %r = mul i8 %v, 2
  ret i8 %r
}
define i8 @tgt_load(ptr %p) {
  %v = load i8, ptr %p
  %r = add i8 %v, %v
  ret i8 %r
}

; CHECK: @src_defined_load: correct
define i8 @src_defined_load(ptr %p) {
  %v = load i8, ptr %p, !noundef !{}
  %r = mul i8 %v, 2
  ret i8 %r
}
define i8 @tgt_defined_load(ptr %p) {
  %v = load i8, ptr %p
  %r = add i8 %v, %v
  ret i8 %r
}

; CHECK: @src_merged_loads: correct
define i8 @src_merged_loads(ptr %p) {
  %v = load i8, ptr %p
  %w = load i8, ptr %p
  %r = add i8 %v, %w
  ret i8 %r
}
define i8 @tgt_merged_loads(ptr %p) {
  %v = load i8, ptr %p
  %r = add i8 %v, %v
  ret i8 %r
}

declare i8 @get()

; CHECK: @src_call: unknown
define void @src_call(ptr %p) {
  %v = call i8 @get()
  %r = shl i8 %v, 1
  store i8 %r, ptr %p
  ret void
}
define void @tgt_call(ptr %p) {
  %v = call i8 @get()
  %r = add i8 %v, %v
  store i8 %r, ptr %p
  ret void
}

; CHECK: @src_bits: unknown: it seems to be wrong if only some bits
define noundef i8 @src_bits(i8 %x) {
  %r = and i8 %x, 1
  ret i8 %r
}
define noundef i8 @tgt_bits(i8 noundef %x) {
  %r = and i8 %x, 1
  ret i8 %r
}
