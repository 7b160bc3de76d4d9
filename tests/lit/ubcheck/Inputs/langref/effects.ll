; Attributes of functions and calls.

@g = global i8 0
@k = constant i8 7
declare void @unknown()
declare void @use(ptr)
declare void @reads(ptr) memory(argmem: read) willreturn nounwind
declare void @peeks(ptr captures(none) readonly)
declare i8 @pure(i8) memory(none) willreturn nounwind
declare i8 @safe(i8) memory(none) willreturn nounwind speculatable
declare i8 @may_loop(i8) memory(none) nounwind
declare i8 @may_throw(i8) memory(none) willreturn
declare void @hidden() memory(inaccessiblemem: readwrite) willreturn nounwind
declare void @stops() noreturn
declare i8 @reader() memory(read) willreturn nounwind

; expect: correct
define i8 @src_none_on_arithmetic(i8 %x) {
  ret i8 %x
}
define i8 @tgt_none_on_arithmetic(i8 %x) memory(none) nounwind willreturn nofree nosync norecurse {
  ret i8 %x
}

; expect: correct
define i8 @src_none_with_local(i8 %x) {
  %a = alloca i8
  store i8 %x, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_none_with_local(i8 %x) memory(none) {
  %a = alloca i8
  store i8 %x, ptr %a
  %v = load i8, ptr %a
  ret i8 %v
}

; expect: incorrect
define i8 @src_none_with_load(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_none_with_load(ptr %p) memory(none) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: not-incorrect
define i8 @src_none_with_constant() {
  %v = load i8, ptr @k
  ret i8 %v
}
define i8 @tgt_none_with_constant() memory(none) {
  %v = load i8, ptr @k
  ret i8 %v
}

; expect: incorrect
define void @src_read_with_store(ptr %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_read_with_store(ptr %p) memory(read) {
  store i8 1, ptr %p
  ret void
}

; expect: correct
define void @src_argmem_with_store(ptr %p) {
  store i8 1, ptr %p
  ret void
}
define void @tgt_argmem_with_store(ptr %p) memory(argmem: write) {
  store i8 1, ptr %p
  ret void
}

; expect: incorrect
define void @src_argmem_with_global() {
  store i8 1, ptr @g
  ret void
}
define void @tgt_argmem_with_global() memory(argmem: readwrite) {
  store i8 1, ptr @g
  ret void
}

; expect: not-correct
define void @src_argmem_through_loaded_pointer(ptr %p) {
  %q = load ptr, ptr %p
  store i8 1, ptr %q
  ret void
}
define void @tgt_argmem_through_loaded_pointer(ptr %p) memory(argmem: readwrite) {
  %q = load ptr, ptr %p
  store i8 1, ptr %q
  ret void
}

; expect: incorrect
define i8 @src_inaccessible_with_global() {
  %v = load i8, ptr @g
  ret i8 %v
}
define i8 @tgt_inaccessible_with_global() memory(inaccessiblemem: readwrite) {
  %v = load i8, ptr @g
  ret i8 %v
}

; expect: incorrect
define i8 @src_write_with_load(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_write_with_load(ptr %p) memory(write) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: incorrect
define void @src_read_with_memset(ptr %p) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 2, i1 false)
  ret void
}
define void @tgt_read_with_memset(ptr %p) memory(read) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 2, i1 false)
  ret void
}

; expect: incorrect
define void @src_none_with_unknown_call() {
  call void @unknown()
  ret void
}
define void @tgt_none_with_unknown_call() memory(none) {
  call void @unknown()
  ret void
}

; expect: incorrect
define void @src_readonly_with_store(ptr %p) {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 1, ptr %q
  ret void
}
define void @tgt_readonly_with_store(ptr readonly %p) {
  %q = getelementptr i8, ptr %p, i64 1
  store i8 1, ptr %q
  ret void
}

; expect: correct
define i8 @src_readonly_other_pointer(ptr %p, ptr %q) {
  store i8 1, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_readonly_other_pointer(ptr readonly %p, ptr %q) {
  store i8 1, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: incorrect
define i8 @src_readonly_may_alias(ptr readonly %p, ptr %q) {
  %a = load i8, ptr %p
  store i8 1, ptr %q
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_readonly_may_alias(ptr readonly %p, ptr %q) {
  %a = load i8, ptr %p
  store i8 1, ptr %q
  ret i8 %a
}

; expect: incorrect
define void @src_readonly_through_select(ptr %p, ptr %q, i1 %c) {
  %s = select i1 %c, ptr %p, ptr %q
  store i8 1, ptr %s
  ret void
}
define void @tgt_readonly_through_select(ptr readonly %p, ptr %q, i1 %c) {
  %s = select i1 %c, ptr %p, ptr %q
  store i8 1, ptr %s
  ret void
}

; expect: incorrect
define i8 @src_readnone_with_load(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_readnone_with_load(ptr readnone %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: incorrect
define i8 @src_writeonly_with_load(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_writeonly_with_load(ptr writeonly %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: not-correct
define void @src_readonly_passed_on(ptr %p) {
  call void @use(ptr %p)
  ret void
}
define void @tgt_readonly_passed_on(ptr readonly %p) {
  call void @use(ptr %p)
  ret void
}

; expect: incorrect
define void @src_readonly_at_call(ptr %p) {
  call void @use(ptr %p)
  ret void
}
define void @tgt_readonly_at_call(ptr %p) {
  call void @use(ptr readonly %p)
  ret void
}

; expect: correct
define i8 @src_no_capture_by_load(ptr %p) {
  %v = load i8, ptr %p
  ret i8 %v
}
define i8 @tgt_no_capture_by_load(ptr captures(none) %p) {
  %v = load i8, ptr %p
  ret i8 %v
}

; expect: incorrect
define ptr @src_capture_by_return(ptr %p) {
  ret ptr %p
}
define ptr @tgt_capture_by_return(ptr captures(none) %p) {
  ret ptr %p
}

; expect: correct
define ptr @src_capture_by_return_allowed(ptr %p) {
  ret ptr %p
}
define ptr @tgt_capture_by_return_allowed(ptr captures(ret: address, provenance) %p) {
  ret ptr %p
}

; expect: not-correct
define void @src_capture_by_store(ptr %p, ptr %q) {
  store ptr %p, ptr %q
  ret void
}
define void @tgt_capture_by_store(ptr captures(none) %p, ptr %q) {
  store ptr %p, ptr %q
  ret void
}

; expect: not-correct
define i64 @src_capture_by_ptrtoint(ptr %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}
define i64 @tgt_capture_by_ptrtoint(ptr captures(none) %p) {
  %i = ptrtoint ptr %p to i64
  ret i64 %i
}

; expect: not-incorrect
define i1 @src_address_capture_allowed(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  ret i1 %c
}
define i1 @tgt_address_capture_allowed(ptr captures(address) %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  ret i1 %c
}

; expect: not-correct
define i1 @src_null_test_is_not_enough(ptr %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  ret i1 %c
}
define i1 @tgt_null_test_is_not_enough(ptr captures(address_is_null) %p, ptr %q) {
  %c = icmp eq ptr %p, %q
  ret i1 %c
}

; expect: not-correct
define void @src_capture_at_call(ptr %p) {
  call void @use(ptr %p)
  ret void
}
define void @tgt_capture_at_call(ptr %p) {
  call void @use(ptr captures(none) %p)
  ret void
}

; expect: incorrect
define void @src_add_nounwind() {
  call void @unknown()
  ret void
}
define void @tgt_add_nounwind() nounwind {
  call void @unknown()
  ret void
}

; expect: incorrect
define void @src_add_willreturn() {
  call void @unknown()
  ret void
}
define void @tgt_add_willreturn() willreturn {
  call void @unknown()
  ret void
}

; expect: not-correct
define void @src_add_nofree() {
  call void @unknown()
  ret void
}
define void @tgt_add_nofree() nofree {
  call void @unknown()
  ret void
}

; expect: not-correct
define void @src_add_nosync() {
  call void @unknown()
  ret void
}
define void @tgt_add_nosync() nosync {
  call void @unknown()
  ret void
}

; expect: not-correct
define void @src_add_norecurse() {
  call void @unknown()
  ret void
}
define void @tgt_add_norecurse() norecurse {
  call void @unknown()
  ret void
}

; expect: incorrect
define void @src_add_noreturn() {
  ret void
}
define void @tgt_add_noreturn() noreturn {
  ret void
}

; expect: correct
define void @src_noreturn_after_noreturn() {
  call void @stops()
  ret void
}
define void @tgt_noreturn_after_noreturn() noreturn {
  call void @stops()
  unreachable
}

; expect: incorrect
define void @src_noreturn_call_stays() {
  call void @stops()
  unreachable
}
define void @tgt_noreturn_call_stays() {
  unreachable
}

; expect: incorrect
define void @src_noreturn_at_call() {
  call void @unknown()
  ret void
}
define void @tgt_noreturn_at_call() {
  call void @unknown() noreturn
  ret void
}

; expect: incorrect
define void @src_nounwind_at_call() {
  call void @unknown()
  ret void
}
define void @tgt_nounwind_at_call() {
  call void @unknown() nounwind
  ret void
}

; expect: incorrect
define void @src_endless_loop_stays() {
  br label %l
l:
  br label %l
}
define void @tgt_endless_loop_stays() {
  ret void
}

; expect: correct
define void @src_endless_loop_must_progress() mustprogress {
  br label %l
l:
  br label %l
}
define void @tgt_endless_loop_must_progress() mustprogress {
  unreachable
}

; expect: incorrect
define void @src_add_mustprogress() {
  br label %l
l:
  br label %l
}
define void @tgt_add_mustprogress() mustprogress {
  br label %l
l:
  br label %l
}

; expect: incorrect
define void @src_willreturn_with_endless_loop() {
  br label %l
l:
  br label %l
}
define void @tgt_willreturn_with_endless_loop() willreturn {
  br label %l
l:
  br label %l
}

; expect: correct
define void @src_drop_pure_call(i8 %x) {
  %v = call i8 @pure(i8 %x)
  ret void
}
define void @tgt_drop_pure_call(i8 %x) {
  ret void
}

; expect: correct
define i8 @src_merge_pure_calls(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  %v = sub i8 %a, %b
  ret i8 %v
}
define i8 @tgt_merge_pure_calls(i8 noundef %x) {
  ret i8 0
}

; expect: not-correct
define void @src_speculate_pure_call(i8 noundef %x) {
  ret void
}
define void @tgt_speculate_pure_call(i8 noundef %x) {
  %v = call i8 @pure(i8 %x)
  ret void
}

; expect: correct
define void @src_speculate_safe_call(i8 noundef %x) {
  ret void
}
define void @tgt_speculate_safe_call(i8 noundef %x) {
  %v = call i8 @safe(i8 %x)
  ret void
}

; expect: not-correct
define void @src_drop_call_that_may_loop(i8 %x) {
  %v = call i8 @may_loop(i8 %x)
  ret void
}
define void @tgt_drop_call_that_may_loop(i8 %x) {
  ret void
}

; expect: not-correct
define void @src_drop_call_that_may_throw(i8 %x) {
  %v = call i8 @may_throw(i8 %x)
  ret void
}
define void @tgt_drop_call_that_may_throw(i8 %x) {
  ret void
}

; expect: not-correct
define void @src_drop_hidden_effect() {
  call void @hidden()
  ret void
}
define void @tgt_drop_hidden_effect() {
  ret void
}

; expect: correct
define i8 @src_forward_past_hidden_effect() {
  store i8 1, ptr @g
  call void @hidden()
  %v = load i8, ptr @g
  ret i8 %v
}
define i8 @tgt_forward_past_hidden_effect() {
  store i8 1, ptr @g
  call void @hidden()
  ret i8 1
}

; expect: incorrect
define i8 @src_forward_past_unknown_call() {
  store i8 1, ptr @g
  call void @unknown()
  %v = load i8, ptr @g
  ret i8 %v
}
define i8 @tgt_forward_past_unknown_call() {
  store i8 1, ptr @g
  call void @unknown()
  ret i8 1
}

; expect: correct
define i8 @src_forward_local_past_call() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @unknown()
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_forward_local_past_call() {
  call void @unknown()
  ret i8 1
}

; expect: not-correct
define i8 @src_forward_escaped_local() {
  %a = alloca i8
  call void @use(ptr %a)
  store i8 1, ptr %a
  call void @unknown()
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_forward_escaped_local() {
  %a = alloca i8
  call void @use(ptr %a)
  store i8 1, ptr %a
  call void @unknown()
  ret i8 1
}

; expect: not-incorrect
define i8 @src_forward_past_peek() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @peeks(ptr %a)
  %v = load i8, ptr %a
  ret i8 %v
}
define i8 @tgt_forward_past_peek() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @peeks(ptr %a)
  ret i8 1
}

; expect: not-correct
define void @src_drop_store_before_peek() {
  %a = alloca i8
  store i8 1, ptr %a
  call void @peeks(ptr %a)
  ret void
}
define void @tgt_drop_store_before_peek() {
  %a = alloca i8
  call void @peeks(ptr %a)
  ret void
}

; expect: not-correct
define i8 @src_merge_readers_across_store() {
  %a = call i8 @reader()
  store i8 1, ptr @g
  %b = call i8 @reader()
  %v = sub i8 %a, %b
  ret i8 %v
}
define i8 @tgt_merge_readers_across_store() {
  store i8 1, ptr @g
  ret i8 0
}

; expect: incorrect
define i8 @src_hoist_division_above_call(i8 %x) {
  call void @unknown()
  %v = udiv i8 1, %x
  ret i8 %v
}
define i8 @tgt_hoist_division_above_call(i8 %x) {
  %v = udiv i8 1, %x
  call void @unknown()
  ret i8 %v
}

; expect: incorrect
define void @src_sink_store_below_call() {
  store i8 1, ptr @g
  call void @unknown()
  ret void
}
define void @tgt_sink_store_below_call() {
  call void @unknown()
  store i8 1, ptr @g
  ret void
}

; expect: not-correct
define void @src_tail_call_with_local() {
  %a = alloca i8
  call void @use(ptr %a)
  ret void
}
define void @tgt_tail_call_with_local() {
  %a = alloca i8
  tail call void @use(ptr %a)
  ret void
}

; expect: incorrect
define void @src_drop_trap() {
  call void @llvm.trap()
  unreachable
}
define void @tgt_drop_trap() {
  unreachable
}
