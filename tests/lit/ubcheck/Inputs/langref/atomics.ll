; Atomics are run as in one thread, but must stay atomic where another could see them.

; expect: correct
define i32 @src_same(ptr %p, i32 %x) {
  %y = mul i32 %x, 2
  %v = atomicrmw add ptr %p, i32 %y acq_rel
  ret i32 %v
}
define i32 @tgt_same(ptr %p, i32 %x) {
  %y = shl i32 %x, 1
  %v = atomicrmw add ptr %p, i32 %y acq_rel
  ret i32 %v
}

; expect: incorrect
define i32 @src_wrong_value(ptr %p, i32 %x) {
  %v = atomicrmw add ptr %p, i32 %x monotonic
  ret i32 %v
}
define i32 @tgt_wrong_value(ptr %p, i32 %x) {
  %v = atomicrmw sub ptr %p, i32 %x monotonic
  ret i32 %v
}

; expect: incorrect
define void @src_plain_store(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p monotonic, align 4
  ret void
}
define void @tgt_plain_store(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  ret void
}

; expect: incorrect
define void @src_weaker_store(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p release, align 4
  ret void
}
define void @tgt_weaker_store(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p monotonic, align 4
  ret void
}

; expect: incorrect
define i32 @src_weaker_load(ptr %p, i32 %x) {
  %v = load atomic i32, ptr %p acquire, align 4
  ret i32 %v
}
define i32 @tgt_weaker_load(ptr %p, i32 %x) {
  %v = load atomic i32, ptr %p monotonic, align 4
  ret i32 %v
}

; expect: incorrect
define void @src_split_store(ptr %p, i32 %x) {
  store atomic i32 0, ptr %p monotonic, align 4
  ret void
}
define void @tgt_split_store(ptr %p, i32 %x) {
  %q = getelementptr i8, ptr %p, i64 2
  store atomic i16 0, ptr %p monotonic, align 2
  store atomic i16 0, ptr %q monotonic, align 2
  ret void
}

; expect: incorrect
define i32 @src_split_update(ptr %p, i32 %x) {
  %v = atomicrmw add ptr %p, i32 1 monotonic
  ret i32 %v
}
define i32 @tgt_split_update(ptr %p, i32 %x) {
  %v = load atomic i32, ptr %p monotonic, align 4
  %w = add i32 %v, 1
  store atomic i32 %w, ptr %p monotonic, align 4
  ret i32 %v
}

; expect: incorrect
define void @src_dropped_volatile(ptr %p, i32 %x) {
  %v = atomicrmw volatile add ptr %p, i32 1 monotonic
  ret void
}
define void @tgt_dropped_volatile(ptr %p, i32 %x) {
  %v = atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; expect: not-incorrect
define void @src_fence_for_order(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p release, align 4
  ret void
}
define void @tgt_fence_for_order(ptr %p, i32 %x) {
  fence release
  store atomic i32 %x, ptr %p monotonic, align 4
  ret void
}

; expect: not-incorrect
define void @src_stronger(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p monotonic, align 4
  ret void
}
define void @tgt_stronger(ptr %p, i32 %x) {
  store atomic i32 %x, ptr %p seq_cst, align 4
  ret void
}

; expect: unknown
define void @src_dropped_fence(ptr %p, i32 %x) {
  fence seq_cst
  ret void
}
define void @tgt_dropped_fence(ptr %p, i32 %x) {
  ret void
}

; expect: unknown
define i32 @src_across_acquire(ptr %p, ptr %q) {
  %a = load i32, ptr %q
  %v = load atomic i32, ptr %p acquire, align 4
  %b = load i32, ptr %q
  ret i32 %b
}
define i32 @tgt_across_acquire(ptr %p, ptr %q) {
  %a = load i32, ptr %q
  %v = load atomic i32, ptr %p acquire, align 4
  ret i32 %a
}

; expect: correct
define i32 @src_local(i32 %x) {
  %p = alloca i32
  store atomic i32 %x, ptr %p seq_cst, align 4
  %v = load atomic i32, ptr %p seq_cst, align 4
  ret i32 %v
}
define i32 @tgt_local(i32 %x) {
  ret i32 %x
}

; expect: incorrect
define i32 @src_exchange(ptr %p, i32 %x) {
  %r = cmpxchg ptr %p, i32 0, i32 %x seq_cst seq_cst
  %v = extractvalue { i32, i1 } %r, 0
  ret i32 %v
}
define i32 @tgt_exchange(ptr %p, i32 %x) {
  %v = atomicrmw xchg ptr %p, i32 %x seq_cst
  ret i32 %v
}
