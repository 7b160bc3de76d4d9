; The LangRef does not say whether poison that depends on an address captures it.
; expect: unknown
define i1 @src(ptr %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}
define i1 @tgt(ptr captures(address_is_null) %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}

; expect: incorrect
define i1 @src_none(ptr %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}
define i1 @tgt_none(ptr captures(none) %p) {
  %c = icmp samesign eq ptr %p, null
  ret i1 %c
}

; This tells whether the address is 4096.
; expect: not-correct
define i1 @src_moved(ptr %p) {
  %moved = getelementptr i8, ptr %p, i64 -4096
  %frozen = freeze ptr %moved
  %c = icmp eq ptr %frozen, null
  ret i1 %c
}
define i1 @tgt_moved(ptr captures(address_is_null) %p) {
  %moved = getelementptr i8, ptr %p, i64 -4096
  %frozen = freeze ptr %moved
  %c = icmp eq ptr %frozen, null
  ret i1 %c
}

; expect: correct
define i1 @src_above(ptr %p) {
  %c = icmp ugt ptr %p, null
  ret i1 %c
}
define i1 @tgt_above(ptr captures(address_is_null) %p) {
  %c = icmp ugt ptr %p, null
  ret i1 %c
}

; These are tests for null, though they do not look it.
; expect: not-incorrect
define i1 @src_frozen(ptr %p) {
  %null = freeze ptr null
  %c = icmp eq ptr %p, %null
  ret i1 %c
}
define i1 @tgt_frozen(ptr captures(address_is_null) %p) {
  %null = freeze ptr null
  %c = icmp eq ptr %p, %null
  ret i1 %c
}

; expect: not-incorrect
define i1 @src_unmoved(ptr %p) {
  %same = getelementptr i8, ptr %p, i64 0
  %c = icmp eq ptr %same, null
  ret i1 %c
}
define i1 @tgt_unmoved(ptr captures(address_is_null) %p) {
  %same = getelementptr i8, ptr %p, i64 0
  %c = icmp eq ptr %same, null
  ret i1 %c
}

; expect: not-incorrect
define i1 @src_callee(ptr %p) {
  %c = call i1 @equal(ptr null, ptr %p)
  ret i1 %c
}
define i1 @tgt_callee(ptr captures(address_is_null) %p) {
  %c = call i1 @equal(ptr null, ptr %p)
  ret i1 %c
}

; expect: incorrect
define i1 @src_frozen_none(ptr %p) {
  %null = freeze ptr null
  %c = icmp eq ptr %p, %null
  ret i1 %c
}
define i1 @tgt_frozen_none(ptr captures(none) %p) {
  %null = freeze ptr null
  %c = icmp eq ptr %p, %null
  ret i1 %c
}

; expect: incorrect
define i1 @src_other(ptr %p, ptr %q) {
  %c = call i1 @equal(ptr %q, ptr %p)
  ret i1 %c
}
define i1 @tgt_other(ptr captures(address_is_null) %p, ptr %q) {
  %c = call i1 @equal(ptr %q, ptr %p)
  ret i1 %c
}

; expect: not-correct
define i1 @src_moved_plainly(ptr %p) {
  %moved = getelementptr i8, ptr %p, i64 -4096
  %c = icmp eq ptr %moved, null
  ret i1 %c
}
define i1 @tgt_moved_plainly(ptr captures(address_is_null) %p) {
  %moved = getelementptr i8, ptr %p, i64 -4096
  %c = icmp eq ptr %moved, null
  ret i1 %c
}

; With nuw, it is null only if the pointer is.
; expect: not-incorrect
define i1 @src_upwards(ptr %p, i64 %i) {
  %moved = getelementptr nuw i8, ptr %p, i64 %i
  %c = icmp eq ptr %moved, null
  ret i1 %c
}
define i1 @tgt_upwards(ptr captures(address_is_null) %p, i64 %i) {
  %moved = getelementptr nuw i8, ptr %p, i64 %i
  %c = icmp eq ptr %moved, null
  ret i1 %c
}

; An object may lie at null, and then this tells whether the address is 16.
; expect: not-correct
define i1 @src_valid(ptr noundef %p) null_pointer_is_valid {
  %moved = getelementptr inbounds i8, ptr %p, i64 -16
  %c = icmp eq ptr %moved, null
  ret i1 %c
}
define i1 @tgt_valid(ptr noundef captures(address_is_null) %p) null_pointer_is_valid {
  %moved = getelementptr inbounds i8, ptr %p, i64 -16
  %c = icmp eq ptr %moved, null
  ret i1 %c
}

; The pointer is known to be null where it is compared.
; expect: not-incorrect
define i1 @src_guarded(ptr noundef %p, ptr noundef %q) {
  %is_null = icmp eq ptr %p, null
  br i1 %is_null, label %null, label %other
null:
  %c = icmp eq ptr %p, %q
  ret i1 %c
other:
  ret i1 false
}
define i1 @tgt_guarded(ptr noundef captures(address_is_null) %p, ptr noundef %q) {
  %is_null = icmp eq ptr %p, null
  br i1 %is_null, label %null, label %other
null:
  %c = icmp eq ptr %p, %q
  ret i1 %c
other:
  ret i1 false
}

define i1 @equal(ptr %a, ptr %b) {
  %c = icmp eq ptr %a, %b
  ret i1 %c
}
