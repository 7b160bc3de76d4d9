; Undef is a set of values, picked afresh at each use. At i8 the sets can be listed; at i32 they cannot.
; RUN: %exits 1 ubcheck %s | FileCheck %s
; RUN: sed 's/i8/i32/g; s/127/2147483647/' %s | %exits 1 ubcheck - | FileCheck %s
; RUN: ubcheck --disable-undef-input -func src_double -func src_double_noundef %s
; RUN: %exits 1 ubcheck --disable-undef-input -func src_poison_input %s
; RUN: ubcheck --disable-undef-input --disable-poison-input -func src_poison_input %s

; CHECK: @src_evens: incorrect (value; needs undef){{$}}
define i8 @src_evens() {
  %r = mul i8 undef, 2
  ret i8 %r
}
define i8 @tgt_evens() {
  ret i8 undef
}

; CHECK: @src_evens_back: correct{{$}}
define i8 @src_evens_back() {
  ret i8 undef
}
define i8 @tgt_evens_back() {
  %r = mul i8 undef, 2
  ret i8 %r
}

; CHECK: @src_double: incorrect (value; needs undef){{$}}
define i8 @src_double(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_double(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

; CHECK: @src_double_noundef: correct{{$}}
define i8 @src_double_noundef(i8 noundef %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_double_noundef(i8 noundef %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

; CHECK: @src_poison_input: incorrect (poison){{$}}
define i8 @src_poison_input(i8 %x) {
  ret i8 0
}
define i8 @tgt_poison_input(i8 %x) {
  %r = and i8 %x, 0
  ret i8 %r
}

; CHECK: @src_sum_to_poison: correct{{$}}
define i8 @src_sum_to_poison() {
  %r = add i8 undef, poison
  ret i8 %r
}
define i8 @tgt_sum_to_poison() {
  ret i8 poison
}

; CHECK: @src_sum_to_undef: correct{{$}}
define i8 @src_sum_to_undef() {
  %r = add i8 undef, poison
  ret i8 %r
}
define i8 @tgt_sum_to_undef() {
  ret i8 undef
}

; CHECK: @src_select_to_undef: correct{{$}}
define i8 @src_select_to_undef() {
  %r = select i1 true, i8 undef, i8 poison
  ret i8 %r
}
define i8 @tgt_select_to_undef() {
  ret i8 undef
}

; CHECK: @src_select_to_poison: incorrect (poison; needs undef){{$}}
define i8 @src_select_to_poison() {
  %r = select i1 true, i8 undef, i8 poison
  ret i8 %r
}
define i8 @tgt_select_to_poison() {
  ret i8 poison
}

; CHECK: @src_thaw: incorrect (undef){{$}}
define i8 @src_thaw() {
  %r = freeze i8 undef
  ret i8 %r
}
define i8 @tgt_thaw() {
  ret i8 undef
}

; CHECK: @src_freeze: correct{{$}}
define i8 @src_freeze() {
  ret i8 undef
}
define i8 @tgt_freeze() {
  %r = freeze i8 undef
  ret i8 %r
}

; CHECK: @src_overflow: correct{{$}}
define i8 @src_overflow() {
  %r = add nsw i8 127, 1
  ret i8 %r
}
define i8 @tgt_overflow() {
  ret i8 poison
}

; CHECK: @src_drop_nsw: correct{{$}}
define i8 @src_drop_nsw() {
  %r = add nsw i8 127, 1
  ret i8 %r
}
define i8 @tgt_drop_nsw() {
  %r = add i8 127, 1
  ret i8 %r
}

; CHECK: @src_add_nsw: incorrect (poison){{$}}
define i8 @src_add_nsw() {
  %r = add i8 127, 1
  ret i8 %r
}
define i8 @tgt_add_nsw() {
  %r = add nsw i8 127, 1
  ret i8 %r
}

; CHECK: @src_frozen_lanes: incorrect (value){{$}}
define <2 x i8> @src_frozen_lanes() {
  %f = freeze i8 poison
  %v = insertelement <2 x i8> poison, i8 %f, i32 0
  %r = shufflevector <2 x i8> %v, <2 x i8> poison, <2 x i32> zeroinitializer
  ret <2 x i8> %r
}
define <2 x i8> @tgt_frozen_lanes() {
  ret <2 x i8> <i8 0, i8 1>
}

; CHECK: @src_shuffled_lanes: correct{{$}}
define <2 x i8> @src_shuffled_lanes() {
  %r = shufflevector <2 x i8> undef, <2 x i8> poison, <2 x i32> zeroinitializer
  ret <2 x i8> %r
}
define <2 x i8> @tgt_shuffled_lanes() {
  ret <2 x i8> <i8 0, i8 1>
}

; CHECK: @src_half_frozen: incorrect (value; needs undef){{$}}
define i8 @src_half_frozen() {
  %f = freeze i8 undef
  %h = and i8 %f, 2
  %l = and i8 undef, 1
  %r = or i8 %h, %l
  ret i8 %r
}
define i8 @tgt_half_frozen() {
  %r = and i8 undef, 3
  ret i8 %r
}

; CHECK: @src_one_value: correct{{$}}
define i8 @src_one_value() {
  ret i8 0
}
define noundef i8 @tgt_one_value() {
  %r = and i8 undef, 0
  ret i8 %r
}

; CHECK: @src_several_values: incorrect (ub){{$}}
define i8 @src_several_values() {
  ret i8 undef
}
define noundef i8 @tgt_several_values() {
  %r = and i8 undef, 1
  ret i8 %r
}

; CHECK: @src_solved_for: correct{{$}}
define i8 @src_solved_for(i8 noundef %x) {
  %t = xor i8 undef, %x
  %r = sub i8 5, %t
  ret i8 %r
}
define i8 @tgt_solved_for(i8 noundef %x) {
  ret i8 undef
}

; CHECK: @src_loaded_twice: incorrect (undef; needs undef){{$}}
define i8 @src_loaded_twice(i8 %x) {
  %r = and i8 %x, 0
  ret i8 %r
}
define i8 @tgt_loaded_twice(i8 %x) {
  %p = alloca i8
  store i8 %x, ptr %p
  %a = load i8, ptr %p
  %b = load i8, ptr %p
  %r = sub i8 %a, %b
  ret i8 %r
}
