<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.1//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_2.dtd'>
<nta>
  <declaration>/* atm, translated by umlcheck. Change the model, not this file.
 *
 * To check every property, each of which holds if its queries are satisfied:
 *   verifyta -t1 atm.uppaal.xml
 */

const int phase_starting = 0;
const int phase_running = 1;
const int phase_failed = 2;
const int User_before_InsertCard_1 = 0;
const int User_before_loop_f1 = 1;
const int User_before_EnterPIN_2 = 2;
const int User_before_alt_f2 = 3;
const int User_before_Failed_6 = 4;
const int User_before_Success_8 = 5;
const int User_before_opt_f3 = 6;
const int User_before_Withdraw_9 = 7;
const int User_before_loop_f4 = 8;
const int User_before_DispenseCash_11 = 9;
const int User_before_EndSession_12 = 10;
const int User_finished = 11;
const int ATM_before_InsertCard_1 = 0;
const int ATM_before_loop_f1 = 1;
const int ATM_before_EnterPIN_2 = 2;
const int ATM_before_Verify_3 = 3;
const int ATM_during_Verify_3 = 4;
const int ATM_before_Verdict_4 = 5;
const int ATM_before_Tries_5 = 6;
const int ATM_before_alt_f2 = 7;
const int ATM_before_Failed_6 = 8;
const int ATM_to_send_BlockCard_7 = 9;
const int ATM_before_Success_8 = 10;
const int ATM_before_opt_f3 = 11;
const int ATM_before_Withdraw_9 = 12;
const int ATM_to_send_Debit_10 = 13;
const int ATM_before_loop_f4 = 14;
const int ATM_before_DispenseCash_11 = 15;
const int ATM_before_EndSession_12 = 16;
const int ATM_finished = 17;
const int Bank_server_before_loop_f1 = 0;
const int Bank_server_before_Verify_3 = 1;
const int Bank_server_during_Verify_3 = 2;
const int Bank_server_before_Verdict_4 = 3;
const int Bank_server_before_alt_f2 = 4;
const int Bank_server_to_receive_BlockCard_7 = 5;
const int Bank_server_before_opt_f3 = 6;
const int Bank_server_to_receive_Debit_10 = 7;
const int Bank_server_finished = 8;

/* An edge with hurry! is taken before time passes; one with offer! may never be. */
urgent broadcast chan hurry;
broadcast chan offer;
/* Sent after each step, to keep timers and locations in step with the variables. */
broadcast chan settle;

/* One for each step that several processes take together. The sender's guard says that the others are ready. */
urgent broadcast chan InsertCard_1;
urgent broadcast chan loop_f1_operand_1;
urgent broadcast chan EnterPIN_2;
urgent broadcast chan Verify_3_starts;
urgent broadcast chan Verify_3;
urgent broadcast chan Verdict_4;
urgent broadcast chan loop_f1_ends;
urgent broadcast chan alt_f2_operand_1;
urgent broadcast chan Failed_6;
urgent broadcast chan alt_f2_operand_2;
urgent broadcast chan Success_8;
urgent broadcast chan opt_f3_operand_1;
urgent broadcast chan Withdraw_9;
urgent broadcast chan loop_f4_operand_1;
urgent broadcast chan DispenseCash_11;
urgent broadcast chan loop_f4_ends;
urgent broadcast chan opt_f3_is_skipped;
urgent broadcast chan EndSession_12;

/* A timer is -1 when off and 0 when due. A step starts it by setting its duration. */
const int ticking = 6;
typedef int[-1, ticking] countdown;

/* The system */
int[0, 2] run_phase = phase_starting;
bool valid = false;
int[0, 127] tries = 0;
countdown Verify_3_timer = -1;
int[0, 3] Verify_3_stage = 0;
bool BlockCard_7_under_way = false;
bool Debit_10_under_way = false;
int[0, 2] loop_f4_rounds = 0;
bool received_insertCard = false;
bool sent_insertCard = false;
bool received_failed = false;
bool received_success = false;
countdown time_enterPIN_verdict_4_timer = -1;
bool not_time_enterPIN_verdict_4 = false;

/* User */
int[0, 11] User_at = User_before_InsertCard_1;

/* ATM */
int[0, 17] ATM_at = ATM_before_InsertCard_1;

/* Bank server */
int[0, 8] Bank_server_at = Bank_server_before_loop_f1;

/* Each is true for a moment after its transition has fired. */
bool fired_InsertCard_1 = false;
bool fired_loop_f1_operand_1 = false;
bool fired_EnterPIN_2 = false;
bool fired_Verify_3 = false;
bool fired_Verdict_4 = false;
bool fired_Tries_5 = false;
bool fired_alt_f2_operand_1 = false;
bool fired_alt_f2_operand_2 = false;
bool fired_Failed_6 = false;
bool fired_BlockCard_7 = false;
bool fired_Success_8 = false;
bool fired_opt_f3_operand_1 = false;
bool fired_Withdraw_9 = false;
bool fired_Debit_10 = false;
bool fired_loop_f4_operand_1 = false;
bool fired_DispenseCash_11 = false;
bool fired_EndSession_12 = false;

void clear_fired() {
  fired_InsertCard_1 = false;
  fired_loop_f1_operand_1 = false;
  fired_EnterPIN_2 = false;
  fired_Verify_3 = false;
  fired_Verdict_4 = false;
  fired_Tries_5 = false;
  fired_alt_f2_operand_1 = false;
  fired_alt_f2_operand_2 = false;
  fired_Failed_6 = false;
  fired_BlockCard_7 = false;
  fired_Success_8 = false;
  fired_opt_f3_operand_1 = false;
  fired_Withdraw_9 = false;
  fired_Debit_10 = false;
  fired_loop_f4_operand_1 = false;
  fired_DispenseCash_11 = false;
  fired_EndSession_12 = false;
}

bool running() { return run_phase == phase_running; }
bool a_timer_can_move() { return (Verify_3_stage == 1 &amp;&amp; Verify_3_timer == 0) || (Verify_3_stage == 2 &amp;&amp; Verify_3_timer == 0); }
bool User_can_move() { return (User_at == User_before_InsertCard_1 &amp;&amp; ATM_at == ATM_before_InsertCard_1) || (User_at == User_before_loop_f1 &amp;&amp; ATM_at == ATM_before_loop_f1 &amp;&amp; Bank_server_at == Bank_server_before_loop_f1 &amp;&amp; !valid &amp;&amp; tries &lt; 3) || (User_at == User_before_EnterPIN_2 &amp;&amp; ATM_at == ATM_before_EnterPIN_2) || (User_at == User_before_loop_f1 &amp;&amp; ATM_at == ATM_before_loop_f1 &amp;&amp; Bank_server_at == Bank_server_before_loop_f1 &amp;&amp; (valid || tries &gt;= 3)) || (User_at == User_before_alt_f2 &amp;&amp; ATM_at == ATM_before_alt_f2 &amp;&amp; Bank_server_at == Bank_server_before_alt_f2 &amp;&amp; !valid) || (User_at == User_before_alt_f2 &amp;&amp; ATM_at == ATM_before_alt_f2 &amp;&amp; Bank_server_at == Bank_server_before_alt_f2 &amp;&amp; valid) || (User_at == User_before_opt_f3 &amp;&amp; ATM_at == ATM_before_opt_f3 &amp;&amp; Bank_server_at == Bank_server_before_opt_f3) || (User_at == User_before_Withdraw_9 &amp;&amp; ATM_at == ATM_before_Withdraw_9) || (User_at == User_before_loop_f4 &amp;&amp; ATM_at == ATM_before_loop_f4 &amp;&amp; (loop_f4_rounds &lt; 1 || loop_f4_rounds &lt; 2)) || (User_at == User_before_loop_f4 &amp;&amp; ATM_at == ATM_before_loop_f4 &amp;&amp; loop_f4_rounds &gt;= 1); }
bool ATM_can_move() { return (ATM_at == ATM_before_Verify_3 &amp;&amp; Bank_server_at == Bank_server_before_Verify_3) || (ATM_at == ATM_during_Verify_3 &amp;&amp; Bank_server_at == Bank_server_during_Verify_3 &amp;&amp; Verify_3_stage == 3) || ATM_at == ATM_before_Tries_5 || (ATM_at == ATM_before_Failed_6 &amp;&amp; User_at == User_before_Failed_6) || ATM_at == ATM_to_send_BlockCard_7 || (ATM_at == ATM_before_Success_8 &amp;&amp; User_at == User_before_Success_8) || ATM_at == ATM_to_send_Debit_10 || (ATM_at == ATM_before_DispenseCash_11 &amp;&amp; User_at == User_before_DispenseCash_11) || (ATM_at == ATM_before_EndSession_12 &amp;&amp; User_at == User_before_EndSession_12); }
bool Bank_server_can_move() { return (Bank_server_at == Bank_server_before_Verdict_4 &amp;&amp; ATM_at == ATM_before_Verdict_4) || (Bank_server_at == Bank_server_to_receive_BlockCard_7 &amp;&amp; BlockCard_7_under_way) || (Bank_server_at == Bank_server_to_receive_Debit_10 &amp;&amp; Debit_10_under_way); }
bool system_idle() { return !a_timer_can_move() &amp;&amp; !User_can_move() &amp;&amp; !ATM_can_move() &amp;&amp; !Bank_server_can_move(); }
bool system_deadlocked() { return system_idle() &amp;&amp; Verify_3_timer &lt;= 0 &amp;&amp; !(User_at == User_finished &amp;&amp; ATM_at == ATM_finished &amp;&amp; Bank_server_at == Bank_server_finished); }
</declaration>
  <template>
    <name>User</name>
    <declaration>void do_loop_f4_operand_1() {
  /* loop f4: enters the operand */
  fired_loop_f4_operand_1 = true;
  if (loop_f4_rounds &lt; 2) {
    loop_f4_rounds = loop_f4_rounds + 1;
  }
  User_at = User_before_DispenseCash_11;
  ATM_at = ATM_before_DispenseCash_11;
}</declaration>
    <location id="User.before_InsertCard_1" x="0" y="0">
      <name x="16" y="-34">before_InsertCard_1</name>
    </location>
    <location id="User.before_loop_f1" x="1058" y="0">
      <name x="1074" y="-34">before_loop_f1</name>
    </location>
    <location id="User.before_EnterPIN_2" x="2452" y="0">
      <name x="2468" y="-34">before_EnterPIN_2</name>
    </location>
    <location id="User.before_alt_f2" x="2452" y="238">
      <name x="2468" y="204">before_alt_f2</name>
    </location>
    <location id="User.before_Failed_6" x="3643" y="0">
      <name x="3659" y="-34">before_Failed_6</name>
    </location>
    <location id="User.before_Success_8" x="3643" y="119">
      <name x="3659" y="85">before_Success_8</name>
    </location>
    <location id="User.before_opt_f3" x="4008" y="119">
      <name x="4024" y="85">before_opt_f3</name>
    </location>
    <location id="User.before_Withdraw_9" x="5514" y="85">
      <name x="5530" y="51">before_Withdraw_9</name>
    </location>
    <location id="User.before_loop_f4" x="6572" y="0">
      <name x="6588" y="-34">before_loop_f4</name>
    </location>
    <location id="User.before_DispenseCash_11" x="7581" y="0">
      <name x="7597" y="-34">before_DispenseCash_11</name>
    </location>
    <location id="User.before_EndSession_12" x="4008" y="0">
      <name x="4024" y="-34">before_EndSession_12</name>
    </location>
    <location id="User.finished" x="5514" y="0">
      <name x="5530" y="-34">finished</name>
    </location>
    <init ref="User.before_InsertCard_1"/>
    <transition>
      <source ref="User.before_Failed_6"/>
      <target ref="User.before_EndSession_12"/>
      <label kind="synchronisation" x="3711" y="17">Failed_6?</label>
      <nail x="3703" y="38"/>
      <nail x="3872" y="38"/>
    </transition>
    <transition>
      <source ref="User.before_Success_8"/>
      <target ref="User.before_opt_f3"/>
      <label kind="synchronisation" x="3711" y="136">Success_8?</label>
      <nail x="3703" y="157"/>
      <nail x="3872" y="157"/>
    </transition>
    <transition>
      <source ref="User.before_DispenseCash_11"/>
      <target ref="User.before_loop_f4"/>
      <label kind="synchronisation" x="7649" y="17">DispenseCash_11?</label>
      <nail x="7641" y="38"/>
      <nail x="7810" y="38"/>
    </transition>
    <transition>
      <source ref="User.before_EndSession_12"/>
      <target ref="User.finished"/>
      <label kind="synchronisation" x="4076" y="17">EndSession_12?</label>
      <nail x="4068" y="38"/>
      <nail x="5378" y="38"/>
    </transition>
    <transition>
      <source ref="User.before_InsertCard_1"/>
      <target ref="User.before_loop_f1"/>
      <label kind="guard" x="68" y="17">running() &amp;&amp;
ATM_at == ATM_before_InsertCard_1</label>
      <label kind="synchronisation" x="68" y="51">InsertCard_1!</label>
      <label kind="assignment" x="68" y="68">fired_InsertCard_1 = true,
sent_insertCard = true,
received_insertCard = true,
User_at = User_before_loop_f1,
ATM_at = ATM_before_loop_f1</label>
      <label kind="comments" x="68" y="153">User -&gt; ATM: message 1 `insertCard(card)`</label>
      <nail x="60" y="174"/>
      <nail x="922" y="174"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f1"/>
      <target ref="User.before_EnterPIN_2"/>
      <label kind="guard" x="1126" y="17">running() &amp;&amp;
ATM_at == ATM_before_loop_f1 &amp;&amp;
Bank_server_at == Bank_server_before_loop_f1 &amp;&amp;
!valid &amp;&amp;
tries &lt; 3</label>
      <label kind="synchronisation" x="1126" y="102">loop_f1_operand_1!</label>
      <label kind="assignment" x="1126" y="119">fired_loop_f1_operand_1 = true,
User_at = User_before_EnterPIN_2,
ATM_at = ATM_before_EnterPIN_2,
Bank_server_at = Bank_server_before_Verify_3</label>
      <label kind="comments" x="1126" y="187">loop f1: enters the operand [!valid &amp;&amp; tries &lt; 3]</label>
      <nail x="1118" y="208"/>
      <nail x="2316" y="208"/>
    </transition>
    <transition>
      <source ref="User.before_EnterPIN_2"/>
      <target ref="User.before_loop_f1"/>
      <label kind="guard" x="2520" y="17">running() &amp;&amp;
ATM_at == ATM_before_EnterPIN_2</label>
      <label kind="synchronisation" x="2520" y="51">EnterPIN_2!</label>
      <label kind="assignment" x="2520" y="68">fired_EnterPIN_2 = true,
time_enterPIN_verdict_4_timer = 5,
User_at = User_before_loop_f1,
ATM_at = ATM_before_Verify_3</label>
      <label kind="comments" x="2520" y="136">User -&gt; ATM: message 2 `enterPIN(pin)`</label>
      <nail x="2512" y="157"/>
      <nail x="3507" y="157"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f1"/>
      <target ref="User.before_alt_f2"/>
      <label kind="guard" x="1126" y="221">running() &amp;&amp;
ATM_at == ATM_before_loop_f1 &amp;&amp;
Bank_server_at == Bank_server_before_loop_f1 &amp;&amp;
(valid || tries &gt;= 3)</label>
      <label kind="synchronisation" x="1126" y="289">loop_f1_ends!</label>
      <label kind="assignment" x="1126" y="306">User_at = User_before_alt_f2,
ATM_at = ATM_before_alt_f2,
Bank_server_at = Bank_server_before_alt_f2</label>
      <label kind="comments" x="1126" y="357">loop f1: ends</label>
      <nail x="1118" y="378"/>
      <nail x="2316" y="378"/>
    </transition>
    <transition>
      <source ref="User.before_alt_f2"/>
      <target ref="User.before_Failed_6"/>
      <label kind="guard" x="2520" y="255">running() &amp;&amp;
ATM_at == ATM_before_alt_f2 &amp;&amp;
Bank_server_at == Bank_server_before_alt_f2 &amp;&amp;
!valid</label>
      <label kind="synchronisation" x="2520" y="323">alt_f2_operand_1!</label>
      <label kind="assignment" x="2520" y="340">fired_alt_f2_operand_1 = true,
User_at = User_before_Failed_6,
ATM_at = ATM_before_Failed_6,
Bank_server_at = Bank_server_to_receive_BlockCard_7</label>
      <label kind="comments" x="2520" y="408">alt f2: enters the operand [!valid]</label>
      <nail x="2512" y="429"/>
      <nail x="3507" y="429"/>
    </transition>
    <transition>
      <source ref="User.before_alt_f2"/>
      <target ref="User.before_Success_8"/>
      <label kind="guard" x="2520" y="442">running() &amp;&amp;
ATM_at == ATM_before_alt_f2 &amp;&amp;
Bank_server_at == Bank_server_before_alt_f2 &amp;&amp;
valid</label>
      <label kind="synchronisation" x="2520" y="510">alt_f2_operand_2!</label>
      <label kind="assignment" x="2520" y="527">fired_alt_f2_operand_2 = true,
User_at = User_before_Success_8,
ATM_at = ATM_before_Success_8,
Bank_server_at = Bank_server_before_opt_f3</label>
      <label kind="comments" x="2520" y="595">alt f2: enters the operand [else]</label>
      <nail x="2512" y="616"/>
      <nail x="3507" y="616"/>
    </transition>
    <transition>
      <source ref="User.before_opt_f3"/>
      <target ref="User.before_Withdraw_9"/>
      <label kind="guard" x="4076" y="136">running() &amp;&amp;
ATM_at == ATM_before_opt_f3 &amp;&amp;
Bank_server_at == Bank_server_before_opt_f3</label>
      <label kind="synchronisation" x="4076" y="187">opt_f3_operand_1!</label>
      <label kind="assignment" x="4076" y="204">fired_opt_f3_operand_1 = true,
User_at = User_before_Withdraw_9,
ATM_at = ATM_before_Withdraw_9,
Bank_server_at = Bank_server_to_receive_Debit_10</label>
      <label kind="comments" x="4076" y="272">opt f3: enters the operand [cash is wanted]</label>
      <nail x="4068" y="293"/>
      <nail x="5378" y="293"/>
    </transition>
    <transition>
      <source ref="User.before_Withdraw_9"/>
      <target ref="User.before_loop_f4"/>
      <label kind="guard" x="5582" y="102">running() &amp;&amp;
ATM_at == ATM_before_Withdraw_9</label>
      <label kind="synchronisation" x="5582" y="136">Withdraw_9!</label>
      <label kind="assignment" x="5582" y="153">fired_Withdraw_9 = true,
User_at = User_before_loop_f4,
ATM_at = ATM_to_send_Debit_10</label>
      <label kind="comments" x="5582" y="204">User -&gt; ATM: message 9 `withdraw(amount)`</label>
      <nail x="5574" y="225"/>
      <nail x="6436" y="225"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f4"/>
      <target ref="User.before_DispenseCash_11"/>
      <label kind="guard" x="6640" y="17">running() &amp;&amp;
ATM_at == ATM_before_loop_f4 &amp;&amp;
(loop_f4_rounds &lt; 1 || loop_f4_rounds &lt; 2)</label>
      <label kind="synchronisation" x="6640" y="68">loop_f4_operand_1!</label>
      <label kind="assignment" x="6640" y="85">do_loop_f4_operand_1()</label>
      <label kind="comments" x="6640" y="102">loop f4: enters the operand</label>
      <nail x="6632" y="123"/>
      <nail x="7445" y="123"/>
    </transition>
    <transition>
      <source ref="User.before_loop_f4"/>
      <target ref="User.before_EndSession_12"/>
      <label kind="guard" x="6640" y="136">running() &amp;&amp;
ATM_at == ATM_before_loop_f4 &amp;&amp;
loop_f4_rounds &gt;= 1</label>
      <label kind="synchronisation" x="6640" y="187">loop_f4_ends!</label>
      <label kind="assignment" x="6640" y="204">loop_f4_rounds = 0,
User_at = User_before_EndSession_12,
ATM_at = ATM_before_EndSession_12</label>
      <label kind="comments" x="6640" y="255">loop f4: ends</label>
      <nail x="6632" y="276"/>
      <nail x="7445" y="276"/>
    </transition>
    <transition>
      <source ref="User.before_opt_f3"/>
      <target ref="User.before_EndSession_12"/>
      <label kind="guard" x="4076" y="306">running() &amp;&amp;
ATM_at == ATM_before_opt_f3 &amp;&amp;
Bank_server_at == Bank_server_before_opt_f3</label>
      <label kind="synchronisation" x="4076" y="357">opt_f3_is_skipped!</label>
      <label kind="assignment" x="4076" y="374">User_at = User_before_EndSession_12,
ATM_at = ATM_before_EndSession_12,
Bank_server_at = Bank_server_finished</label>
      <label kind="comments" x="4076" y="425">opt f3: is skipped</label>
      <nail x="4068" y="446"/>
      <nail x="5378" y="446"/>
    </transition>
  </template>
  <template>
    <name>ATM</name>
    <declaration>void do_Tries_5() {
  /* ATM -&gt; ATM: message 5 `tries++` */
  fired_Tries_5 = true;
  if (tries + 1 &lt; -128 || tries + 1 &gt; 127) {
    /* ATM: `tries` leaves its range, -128..127 */
    run_phase = phase_failed;
  } else {
    tries = tries + 1;
  }
  ATM_at = ATM_before_loop_f1;
}</declaration>
    <location id="ATM.before_InsertCard_1" x="0" y="0">
      <name x="16" y="-34">before_InsertCard_1</name>
    </location>
    <location id="ATM.before_loop_f1" x="365" y="0">
      <name x="381" y="-34">before_loop_f1</name>
    </location>
    <location id="ATM.before_EnterPIN_2" x="730" y="0">
      <name x="746" y="-34">before_EnterPIN_2</name>
    </location>
    <location id="ATM.before_Verify_3" x="1095" y="0">
      <name x="1111" y="-34">before_Verify_3</name>
    </location>
    <location id="ATM.during_Verify_3" x="2783" y="0">
      <name x="2799" y="-34">during_Verify_3</name>
    </location>
    <location id="ATM.before_Verdict_4" x="4303" y="0">
      <name x="4319" y="-34">before_Verdict_4</name>
    </location>
    <location id="ATM.before_Tries_5" x="5193" y="0">
      <name x="5209" y="-34">before_Tries_5</name>
    </location>
    <location id="ATM.before_alt_f2" x="730" y="119">
      <name x="746" y="85">before_alt_f2</name>
    </location>
    <location id="ATM.before_Failed_6" x="1095" y="238">
      <name x="1111" y="204">before_Failed_6</name>
    </location>
    <location id="ATM.to_send_BlockCard_7" x="2783" y="255">
      <name x="2799" y="221">to_send_BlockCard_7</name>
    </location>
    <location id="ATM.before_Success_8" x="1095" y="476">
      <name x="1111" y="442">before_Success_8</name>
    </location>
    <location id="ATM.before_opt_f3" x="2783" y="442">
      <name x="2799" y="408">before_opt_f3</name>
    </location>
    <location id="ATM.before_Withdraw_9" x="4303" y="340">
      <name x="4319" y="306">before_Withdraw_9</name>
    </location>
    <location id="ATM.to_send_Debit_10" x="5193" y="255">
      <name x="5209" y="221">to_send_Debit_10</name>
    </location>
    <location id="ATM.before_loop_f4" x="6713" y="0">
      <name x="6729" y="-34">before_loop_f4</name>
    </location>
    <location id="ATM.before_DispenseCash_11" x="7078" y="0">
      <name x="7094" y="-34">before_DispenseCash_11</name>
    </location>
    <location id="ATM.before_EndSession_12" x="4303" y="119">
      <name x="4319" y="85">before_EndSession_12</name>
    </location>
    <location id="ATM.finished" x="5193" y="170">
      <name x="5209" y="136">finished</name>
    </location>
    <init ref="ATM.before_InsertCard_1"/>
    <transition>
      <source ref="ATM.before_InsertCard_1"/>
      <target ref="ATM.before_loop_f1"/>
      <label kind="synchronisation" x="68" y="17">InsertCard_1?</label>
      <nail x="60" y="38"/>
      <nail x="229" y="38"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f1"/>
      <target ref="ATM.before_EnterPIN_2"/>
      <label kind="synchronisation" x="433" y="17">loop_f1_operand_1?</label>
      <nail x="425" y="38"/>
      <nail x="594" y="38"/>
    </transition>
    <transition>
      <source ref="ATM.before_EnterPIN_2"/>
      <target ref="ATM.before_Verify_3"/>
      <label kind="synchronisation" x="798" y="17">EnterPIN_2?</label>
      <nail x="790" y="38"/>
      <nail x="959" y="38"/>
    </transition>
    <transition>
      <source ref="ATM.before_Verdict_4"/>
      <target ref="ATM.before_Tries_5"/>
      <label kind="synchronisation" x="4371" y="17">Verdict_4?</label>
      <nail x="4363" y="38"/>
      <nail x="5057" y="38"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f1"/>
      <target ref="ATM.before_alt_f2"/>
      <label kind="synchronisation" x="433" y="51">loop_f1_ends?</label>
      <nail x="425" y="72"/>
      <nail x="594" y="72"/>
    </transition>
    <transition>
      <source ref="ATM.before_alt_f2"/>
      <target ref="ATM.before_Failed_6"/>
      <label kind="synchronisation" x="798" y="136">alt_f2_operand_1?</label>
      <nail x="790" y="157"/>
      <nail x="959" y="157"/>
    </transition>
    <transition>
      <source ref="ATM.before_alt_f2"/>
      <target ref="ATM.before_Success_8"/>
      <label kind="synchronisation" x="798" y="170">alt_f2_operand_2?</label>
      <nail x="790" y="191"/>
      <nail x="959" y="191"/>
    </transition>
    <transition>
      <source ref="ATM.before_opt_f3"/>
      <target ref="ATM.before_Withdraw_9"/>
      <label kind="synchronisation" x="2851" y="459">opt_f3_operand_1?</label>
      <nail x="2843" y="480"/>
      <nail x="4167" y="480"/>
    </transition>
    <transition>
      <source ref="ATM.before_Withdraw_9"/>
      <target ref="ATM.to_send_Debit_10"/>
      <label kind="synchronisation" x="4371" y="357">Withdraw_9?</label>
      <nail x="4363" y="378"/>
      <nail x="5057" y="378"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f4"/>
      <target ref="ATM.before_DispenseCash_11"/>
      <label kind="synchronisation" x="6781" y="17">loop_f4_operand_1?</label>
      <nail x="6773" y="38"/>
      <nail x="6942" y="38"/>
    </transition>
    <transition>
      <source ref="ATM.before_loop_f4"/>
      <target ref="ATM.before_EndSession_12"/>
      <label kind="synchronisation" x="6781" y="51">loop_f4_ends?</label>
      <nail x="6773" y="72"/>
      <nail x="6942" y="72"/>
    </transition>
    <transition>
      <source ref="ATM.before_opt_f3"/>
      <target ref="ATM.before_EndSession_12"/>
      <label kind="synchronisation" x="2851" y="493">opt_f3_is_skipped?</label>
      <nail x="2843" y="514"/>
      <nail x="4167" y="514"/>
    </transition>
    <transition>
      <source ref="ATM.before_Verify_3"/>
      <target ref="ATM.during_Verify_3"/>
      <label kind="guard" x="1163" y="17">running() &amp;&amp;
Bank_server_at == Bank_server_before_Verify_3</label>
      <label kind="synchronisation" x="1163" y="51">Verify_3_starts!</label>
      <label kind="assignment" x="1163" y="68">Verify_3_timer = 1,
Verify_3_stage = 1,
ATM_at = ATM_during_Verify_3,
Bank_server_at = Bank_server_during_Verify_3</label>
      <label kind="comments" x="1163" y="136">ATM: sends message 3 `verify(card, pin)` to Bank server</label>
      <nail x="1155" y="157"/>
      <nail x="2647" y="157"/>
    </transition>
    <transition>
      <source ref="ATM.during_Verify_3"/>
      <target ref="ATM.before_Verdict_4"/>
      <label kind="guard" x="2851" y="17">running() &amp;&amp;
Bank_server_at == Bank_server_during_Verify_3 &amp;&amp;
Verify_3_stage == 3</label>
      <label kind="synchronisation" x="2851" y="68">Verify_3!</label>
      <label kind="assignment" x="2851" y="85">fired_Verify_3 = true,
Verify_3_stage = 0,
ATM_at = ATM_before_Verdict_4,
Bank_server_at = Bank_server_before_Verdict_4</label>
      <label kind="comments" x="2851" y="153">ATM -&gt; Bank server: message 3 `verify(card, pin)`</label>
      <nail x="2843" y="174"/>
      <nail x="4167" y="174"/>
    </transition>
    <transition>
      <source ref="ATM.before_Tries_5"/>
      <target ref="ATM.before_loop_f1"/>
      <label kind="guard" x="5261" y="17">running()</label>
      <label kind="synchronisation" x="5261" y="34">hurry!</label>
      <label kind="assignment" x="5261" y="51">do_Tries_5()</label>
      <label kind="comments" x="5261" y="68">ATM -&gt; ATM: message 5 `tries++`</label>
      <nail x="5253" y="89"/>
      <nail x="6577" y="89"/>
    </transition>
    <transition>
      <source ref="ATM.before_Failed_6"/>
      <target ref="ATM.to_send_BlockCard_7"/>
      <label kind="guard" x="1163" y="255">running() &amp;&amp;
User_at == User_before_Failed_6</label>
      <label kind="synchronisation" x="1163" y="289">Failed_6!</label>
      <label kind="assignment" x="1163" y="306">fired_Failed_6 = true,
received_failed = true,
ATM_at = ATM_to_send_BlockCard_7,
User_at = User_before_EndSession_12</label>
      <label kind="comments" x="1163" y="374">ATM -&gt; User: message 6 `failed`</label>
      <nail x="1155" y="395"/>
      <nail x="2647" y="395"/>
    </transition>
    <transition>
      <source ref="ATM.to_send_BlockCard_7"/>
      <target ref="ATM.before_EndSession_12"/>
      <label kind="guard" x="2851" y="272">running()</label>
      <label kind="synchronisation" x="2851" y="289">hurry!</label>
      <label kind="assignment" x="2851" y="306">BlockCard_7_under_way = true,
ATM_at = ATM_before_EndSession_12</label>
      <label kind="comments" x="2851" y="340">ATM: sends message 7 `blockCard(card)` to Bank server</label>
      <nail x="2843" y="361"/>
      <nail x="4167" y="361"/>
    </transition>
    <transition>
      <source ref="ATM.before_Success_8"/>
      <target ref="ATM.before_opt_f3"/>
      <label kind="guard" x="1163" y="493">running() &amp;&amp;
User_at == User_before_Success_8</label>
      <label kind="synchronisation" x="1163" y="527">Success_8!</label>
      <label kind="assignment" x="1163" y="544">fired_Success_8 = true,
received_success = true,
ATM_at = ATM_before_opt_f3,
User_at = User_before_opt_f3</label>
      <label kind="comments" x="1163" y="612">ATM -&gt; User: message 8 `success`</label>
      <nail x="1155" y="633"/>
      <nail x="2647" y="633"/>
    </transition>
    <transition>
      <source ref="ATM.to_send_Debit_10"/>
      <target ref="ATM.before_loop_f4"/>
      <label kind="guard" x="5261" y="272">running()</label>
      <label kind="synchronisation" x="5261" y="289">hurry!</label>
      <label kind="assignment" x="5261" y="306">Debit_10_under_way = true,
ATM_at = ATM_before_loop_f4</label>
      <label kind="comments" x="5261" y="340">ATM: sends message 10 `debit(amount)` to Bank server</label>
      <nail x="5253" y="361"/>
      <nail x="6577" y="361"/>
    </transition>
    <transition>
      <source ref="ATM.before_DispenseCash_11"/>
      <target ref="ATM.before_loop_f4"/>
      <label kind="guard" x="7146" y="17">running() &amp;&amp;
User_at == User_before_DispenseCash_11</label>
      <label kind="synchronisation" x="7146" y="51">DispenseCash_11!</label>
      <label kind="assignment" x="7146" y="68">fired_DispenseCash_11 = true,
ATM_at = ATM_before_loop_f4,
User_at = User_before_loop_f4</label>
      <label kind="comments" x="7146" y="119">ATM -&gt; User: message 11 `dispenseCash`</label>
      <nail x="7138" y="140"/>
      <nail x="7832" y="140"/>
    </transition>
    <transition>
      <source ref="ATM.before_EndSession_12"/>
      <target ref="ATM.finished"/>
      <label kind="guard" x="4371" y="136">running() &amp;&amp;
User_at == User_before_EndSession_12</label>
      <label kind="synchronisation" x="4371" y="170">EndSession_12!</label>
      <label kind="assignment" x="4371" y="187">fired_EndSession_12 = true,
ATM_at = ATM_finished,
User_at = User_finished</label>
      <label kind="comments" x="4371" y="238">ATM -&gt; User: message 12 `endSession`</label>
      <nail x="4363" y="259"/>
      <nail x="5057" y="259"/>
    </transition>
  </template>
  <template>
    <name>Bank_server</name>
    <declaration>void do_Verdict_4() {
  /* Bank server -&gt; ATM: message 4 `valid = verdict()` */
  fired_Verdict_4 = true;
  /* valid: has any value, as `valid = verdict()` leaves it open */
  if (time_enterPIN_verdict_4_timer == 0) {
    not_time_enterPIN_verdict_4 = true;
  }
  time_enterPIN_verdict_4_timer = -1;
  Bank_server_at = Bank_server_before_loop_f1;
  ATM_at = ATM_before_Tries_5;
}</declaration>
    <location id="Bank_server.before_loop_f1" x="0" y="0">
      <name x="16" y="-34">before_loop_f1</name>
    </location>
    <location id="Bank_server.before_Verify_3" x="365" y="0">
      <name x="381" y="-34">before_Verify_3</name>
    </location>
    <location id="Bank_server.during_Verify_3" x="730" y="0">
      <name x="746" y="-34">during_Verify_3</name>
    </location>
    <location id="Bank_server.before_Verdict_4" x="1949" y="0">
      <name x="1965" y="-34">before_Verdict_4</name>
    </location>
    <location id="Bank_server.before_alt_f2" x="365" y="119">
      <name x="381" y="85">before_alt_f2</name>
    </location>
    <location id="Bank_server.to_receive_BlockCard_7" x="730" y="119">
      <name x="746" y="85">to_receive_BlockCard_7</name>
    </location>
    <location id="Bank_server.before_opt_f3" x="730" y="340">
      <name x="746" y="306">before_opt_f3</name>
    </location>
    <location id="Bank_server.to_receive_Debit_10" x="1949" y="323">
      <name x="1965" y="289">to_receive_Debit_10</name>
    </location>
    <location id="Bank_server.finished" x="1949" y="238">
      <name x="1965" y="204">finished</name>
    </location>
    <init ref="Bank_server.before_loop_f1"/>
    <transition>
      <source ref="Bank_server.before_loop_f1"/>
      <target ref="Bank_server.before_Verify_3"/>
      <label kind="synchronisation" x="68" y="17">loop_f1_operand_1?</label>
      <nail x="60" y="38"/>
      <nail x="229" y="38"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_Verify_3"/>
      <target ref="Bank_server.during_Verify_3"/>
      <label kind="synchronisation" x="433" y="17">Verify_3_starts?</label>
      <nail x="425" y="38"/>
      <nail x="594" y="38"/>
    </transition>
    <transition>
      <source ref="Bank_server.during_Verify_3"/>
      <target ref="Bank_server.before_Verdict_4"/>
      <label kind="synchronisation" x="798" y="17">Verify_3?</label>
      <nail x="790" y="38"/>
      <nail x="1813" y="38"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_loop_f1"/>
      <target ref="Bank_server.before_alt_f2"/>
      <label kind="synchronisation" x="68" y="51">loop_f1_ends?</label>
      <nail x="60" y="72"/>
      <nail x="229" y="72"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_alt_f2"/>
      <target ref="Bank_server.to_receive_BlockCard_7"/>
      <label kind="synchronisation" x="433" y="136">alt_f2_operand_1?</label>
      <nail x="425" y="157"/>
      <nail x="594" y="157"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_alt_f2"/>
      <target ref="Bank_server.before_opt_f3"/>
      <label kind="synchronisation" x="433" y="170">alt_f2_operand_2?</label>
      <nail x="425" y="191"/>
      <nail x="594" y="191"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_opt_f3"/>
      <target ref="Bank_server.to_receive_Debit_10"/>
      <label kind="synchronisation" x="798" y="357">opt_f3_operand_1?</label>
      <nail x="790" y="378"/>
      <nail x="1813" y="378"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_opt_f3"/>
      <target ref="Bank_server.finished"/>
      <label kind="synchronisation" x="798" y="391">opt_f3_is_skipped?</label>
      <nail x="790" y="412"/>
      <nail x="1813" y="412"/>
    </transition>
    <transition>
      <source ref="Bank_server.before_Verdict_4"/>
      <target ref="Bank_server.before_loop_f1"/>
      <label kind="select" x="2017" y="17">picked : int[0, 1]</label>
      <label kind="guard" x="2017" y="34">running() &amp;&amp;
ATM_at == ATM_before_Verdict_4</label>
      <label kind="synchronisation" x="2017" y="68">Verdict_4!</label>
      <label kind="assignment" x="2017" y="85">valid = picked == 1,
do_Verdict_4()</label>
      <label kind="comments" x="2017" y="119">Bank server -&gt; ATM: message 4 `valid = verdict()`
valid: has any value, as `valid = verdict()` leaves it open</label>
      <nail x="2009" y="157"/>
      <nail x="3676" y="157"/>
    </transition>
    <transition>
      <source ref="Bank_server.to_receive_BlockCard_7"/>
      <target ref="Bank_server.finished"/>
      <label kind="guard" x="798" y="136">running() &amp;&amp;
BlockCard_7_under_way</label>
      <label kind="synchronisation" x="798" y="170">hurry!</label>
      <label kind="assignment" x="798" y="187">fired_BlockCard_7 = true,
BlockCard_7_under_way = false,
Bank_server_at = Bank_server_finished</label>
      <label kind="comments" x="798" y="238">ATM -&gt; Bank server: message 7 `blockCard(card)`</label>
      <nail x="790" y="259"/>
      <nail x="1813" y="259"/>
    </transition>
    <transition>
      <source ref="Bank_server.to_receive_Debit_10"/>
      <target ref="Bank_server.finished"/>
      <label kind="guard" x="2017" y="340">running() &amp;&amp;
Debit_10_under_way</label>
      <label kind="synchronisation" x="2017" y="374">hurry!</label>
      <label kind="assignment" x="2017" y="391">fired_Debit_10 = true,
Debit_10_under_way = false,
Bank_server_at = Bank_server_finished</label>
      <label kind="comments" x="2017" y="442">ATM -&gt; Bank server: message 10 `debit(amount)`</label>
      <nail x="2009" y="463"/>
      <nail x="3676" y="463"/>
    </transition>
  </template>
  <template>
    <name>Runtime</name>
    <location id="Runtime.Ready" x="0" y="0">
      <name x="16" y="-34">Ready</name>
    </location>
    <init ref="Runtime.Ready"/>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="17">run_phase == phase_starting</label>
      <label kind="synchronisation" x="68" y="34">hurry!</label>
      <label kind="assignment" x="68" y="51">run_phase = phase_running</label>
      <label kind="comments" x="68" y="68">The inputs get their values.</label>
      <nail x="-34" y="89"/>
      <nail x="1552" y="89"/>
      <nail x="60" y="89"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="102">running() &amp;&amp;
Verify_3_stage == 1 &amp;&amp;
Verify_3_timer == 0</label>
      <label kind="synchronisation" x="68" y="153">hurry!</label>
      <label kind="assignment" x="68" y="170">Verify_3_stage = 2,
Verify_3_timer = 1</label>
      <label kind="comments" x="68" y="204">message 3 `verify(card, pin)`: may arrive from now on</label>
      <nail x="-34" y="225"/>
      <nail x="1552" y="225"/>
      <nail x="60" y="225"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="238">running() &amp;&amp;
Verify_3_stage == 2</label>
      <label kind="synchronisation" x="68" y="272">offer!</label>
      <label kind="assignment" x="68" y="289">Verify_3_stage = 3,
Verify_3_timer = -1</label>
      <label kind="comments" x="68" y="323">message 3 `verify(card, pin)`: arrives</label>
      <nail x="-34" y="344"/>
      <nail x="1552" y="344"/>
      <nail x="60" y="344"/>
    </transition>
    <transition>
      <source ref="Runtime.Ready"/>
      <target ref="Runtime.Ready"/>
      <label kind="guard" x="68" y="357">running() &amp;&amp;
Verify_3_stage == 2 &amp;&amp;
Verify_3_timer == 0</label>
      <label kind="synchronisation" x="68" y="408">hurry!</label>
      <label kind="assignment" x="68" y="425">Verify_3_stage = 3,
Verify_3_timer = -1</label>
      <label kind="comments" x="68" y="459">message 3 `verify(card, pin)`: arrives</label>
      <nail x="-34" y="480"/>
      <nail x="1552" y="480"/>
      <nail x="60" y="480"/>
    </transition>
  </template>
  <template>
    <name>Watcher</name>
    <location id="Watcher.between_steps" x="0" y="0">
      <name x="16" y="-34">between_steps</name>
    </location>
    <location id="Watcher.after_step" x="365" y="0">
      <name x="381" y="-34">after_step</name>
      <committed/>
    </location>
    <init ref="Watcher.between_steps"/>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="17">hurry?</label>
      <nail x="60" y="38"/>
      <nail x="229" y="38"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="51">offer?</label>
      <nail x="60" y="72"/>
      <nail x="229" y="72"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="85">InsertCard_1?</label>
      <nail x="60" y="106"/>
      <nail x="229" y="106"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="119">loop_f1_operand_1?</label>
      <nail x="60" y="140"/>
      <nail x="229" y="140"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="153">EnterPIN_2?</label>
      <nail x="60" y="174"/>
      <nail x="229" y="174"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="187">Verify_3_starts?</label>
      <nail x="60" y="208"/>
      <nail x="229" y="208"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="221">Verify_3?</label>
      <nail x="60" y="242"/>
      <nail x="229" y="242"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="255">Verdict_4?</label>
      <nail x="60" y="276"/>
      <nail x="229" y="276"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="289">loop_f1_ends?</label>
      <nail x="60" y="310"/>
      <nail x="229" y="310"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="323">alt_f2_operand_1?</label>
      <nail x="60" y="344"/>
      <nail x="229" y="344"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="357">Failed_6?</label>
      <nail x="60" y="378"/>
      <nail x="229" y="378"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="391">alt_f2_operand_2?</label>
      <nail x="60" y="412"/>
      <nail x="229" y="412"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="425">Success_8?</label>
      <nail x="60" y="446"/>
      <nail x="229" y="446"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="459">opt_f3_operand_1?</label>
      <nail x="60" y="480"/>
      <nail x="229" y="480"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="493">Withdraw_9?</label>
      <nail x="60" y="514"/>
      <nail x="229" y="514"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="527">loop_f4_operand_1?</label>
      <nail x="60" y="548"/>
      <nail x="229" y="548"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="561">DispenseCash_11?</label>
      <nail x="60" y="582"/>
      <nail x="229" y="582"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="595">loop_f4_ends?</label>
      <nail x="60" y="616"/>
      <nail x="229" y="616"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="629">opt_f3_is_skipped?</label>
      <nail x="60" y="650"/>
      <nail x="229" y="650"/>
    </transition>
    <transition>
      <source ref="Watcher.between_steps"/>
      <target ref="Watcher.after_step"/>
      <label kind="synchronisation" x="68" y="663">EndSession_12?</label>
      <nail x="60" y="684"/>
      <nail x="229" y="684"/>
    </transition>
    <transition>
      <source ref="Watcher.after_step"/>
      <target ref="Watcher.between_steps"/>
      <label kind="synchronisation" x="433" y="17">settle!</label>
      <label kind="assignment" x="433" y="34">clear_fired()</label>
      <nail x="425" y="55"/>
      <nail x="601" y="55"/>
    </transition>
  </template>
  <template>
    <name>Timer</name>
    <parameter>countdown &amp;left</parameter>
    <declaration>clock elapsed;
countdown wait = 0;</declaration>
    <location id="Timer.timer_new" x="0" y="0">
      <name x="16" y="-34">timer_new</name>
    </location>
    <location id="Timer.timer_off" x="687" y="0">
      <name x="703" y="-34">timer_off</name>
    </location>
    <location id="Timer.timer_on" x="1857" y="0">
      <name x="1873" y="-34">timer_on</name>
      <label kind="invariant" x="1873" y="17">elapsed &lt;= wait</label>
    </location>
    <init ref="Timer.timer_new"/>
    <transition>
      <source ref="Timer.timer_new"/>
      <target ref="Timer.timer_off"/>
      <label kind="synchronisation" x="68" y="17">hurry?</label>
      <label kind="assignment" x="68" y="34">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="68" y="68">The system starts.</label>
      <nail x="60" y="89"/>
      <nail x="551" y="89"/>
    </transition>
    <transition>
      <source ref="Timer.timer_off"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="755" y="17">left &gt; 0</label>
      <label kind="synchronisation" x="755" y="34">settle?</label>
      <label kind="assignment" x="755" y="51">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="755" y="102">A step has started the timer.</label>
      <nail x="747" y="123"/>
      <nail x="1721" y="123"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_on"/>
      <label kind="guard" x="1925" y="17">left &gt; 0 &amp;&amp;
left != ticking</label>
      <label kind="synchronisation" x="1925" y="51">settle?</label>
      <label kind="assignment" x="1925" y="68">wait = left,
left = ticking,
elapsed = 0</label>
      <label kind="comments" x="1925" y="119">A step has started it again.</label>
      <nail x="1823" y="140"/>
      <nail x="2891" y="140"/>
      <nail x="1917" y="140"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="1925" y="153">left &lt;= 0</label>
      <label kind="synchronisation" x="1925" y="170">settle?</label>
      <label kind="assignment" x="1925" y="187">wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="1925" y="221">A step has stopped it.</label>
      <nail x="1917" y="242"/>
      <nail x="2891" y="242"/>
    </transition>
    <transition>
      <source ref="Timer.timer_on"/>
      <target ref="Timer.timer_off"/>
      <label kind="guard" x="1925" y="255">elapsed &gt;= wait</label>
      <label kind="assignment" x="1925" y="272">left = 0,
wait = 0,
elapsed = ticking + 1</label>
      <label kind="comments" x="1925" y="323">It is due.</label>
      <nail x="1917" y="344"/>
      <nail x="2891" y="344"/>
    </transition>
  </template>
  <system>Verify_3_timer_clock = Timer(Verify_3_timer);
time_enterPIN_verdict_4_timer_clock = Timer(time_enterPIN_verdict_4_timer);
system User, ATM, Bank_server, Runtime, Watcher, Verify_3_timer_clock, time_enterPIN_verdict_4_timer_clock;</system>
  <queries>
    <query>
      <formula>A[] !(run_phase == phase_failed)</formula>
      <comment>within-bounds</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; system_deadlocked())</formula>
      <comment>deadlock-free</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_InsertCard_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_loop_f1_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_EnterPIN_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Verify_3</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Verdict_4</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Tries_5</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_alt_f2_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_alt_f2_operand_2</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Failed_6</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_BlockCard_7</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Success_8</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_opt_f3_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Withdraw_9</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_Debit_10</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_loop_f4_operand_1</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_DispenseCash_11</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>E&lt;&gt; fired_EndSession_12</formula>
      <comment>all-reachable</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; !(!received_insertCard || sent_insertCard))</formula>
      <comment>card_is_sent_first</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; received_failed &amp;&amp; received_success)</formula>
      <comment>one_verdict</comment>
    </query>
    <query>
      <formula>A[] !(running() &amp;&amp; not_time_enterPIN_verdict_4)</formula>
      <comment>answers_in_time</comment>
    </query>
  </queries>
</nta>
