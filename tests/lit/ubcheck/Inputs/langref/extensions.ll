; Aliases, invariant loads, ptrtoaddr and frexp.
@g = global i8 0
@alias = alias i8, ptr @g

; expect: correct
define i8 @src_alias() {
  store i8 1, ptr @g
  %v = load i8, ptr @alias
  ret i8 %v
}
define i8 @tgt_alias() {
  store i8 1, ptr @g
  ret i8 1
}

; expect: correct
define i8 @src_invariant_kept(ptr %p) {
  %v = load i8, ptr %p, !invariant.load !{}
  %r = add i8 %v, 0
  ret i8 %r
}
define i8 @tgt_invariant_kept(ptr %p) {
  %v = load i8, ptr %p, !invariant.load !{}
  ret i8 %v
}

; expect: not-correct
define i8 @src_invariant_hoisted(ptr dereferenceable(1) %p, i1 noundef %c) {
  br i1 %c, label %t, label %e
  t:
  %v = load i8, ptr %p, !invariant.load !{}
  ret i8 %v
  e:
  ret i8 0
}
define i8 @tgt_invariant_hoisted(ptr dereferenceable(1) %p, i1 noundef %c) {
  %v = load i8, ptr %p, !invariant.load !{}
  %r = select i1 %c, i8 %v, i8 0
  ret i8 %r
}

; expect: correct
define i1 @src_address(ptr noundef %p) {
  %a = ptrtoaddr ptr %p to i64
  %c = icmp eq i64 %a, 0
  ret i1 %c
}
define i1 @tgt_address(ptr noundef %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

; expect: correct
define { float, i32 } @src_frexp() {
  %r = call { float, i32 } @llvm.frexp.f32.i32(float -12.0)
  ret { float, i32 } %r
}
define { float, i32 } @tgt_frexp() {
  ret { float, i32 } { float -0.75, i32 4 }
}

; expect: correct
define { float, i32 } @src_frexp_subnormal() {
  %r = call { float, i32 } @llvm.frexp.f32.i32(float 0x36B8000000000000)
  ret { float, i32 } %r
}
define { float, i32 } @tgt_frexp_subnormal() {
  ret { float, i32 } { float 0.75, i32 -147 }
}

; expect: incorrect
define { float, i32 } @src_frexp_zero() {
  %r = call { float, i32 } @llvm.frexp.f32.i32(float -0.0)
  ret { float, i32 } %r
}
define { float, i32 } @tgt_frexp_zero() {
  ret { float, i32 } zeroinitializer
}
