/* {{ name }}, translated by umlcheck. Change the model, not this file.
 * {{ time_unit }}
 *
 * To check one property, and to replay the trail if there is an error:
 *   spin -a {{ file }} && gcc -O2{{ compiler_flags }} -o pan pan.c
 *   ./pan -a -n -m1000000 -N {{ first_claim }}
 *   ./pan -r -S -N {{ first_claim }}
 * With "max search depth too small", "errors: 0" proves nothing: raise -m.
{%- if has_processes %}
 *
 * For a message chart of a random run: spin -M -u200 {{ file }}
 * A process of your own can send to a channel once `running` holds, which is after the first step.
{%- endif %}
 */
{% for constant in constants %}
#define {{ constant.name }} {{ constant.value }}
{%- endfor %}
{%- if !mtypes.is_empty() %}

/* Spin numbers these from the last, which is 1. */
{%- endif %}
{%- for mtype in mtypes %}
mtype:{{ mtype.name }} = { {{ mtype.value }} };
{%- endfor %}
{% for group in variables %}
/* {{ group.title }} */
{%- for line in group.lines %}
{{ line }}
{%- endfor %}
{% endfor %}
{%- for channel in channels %}
{%- let names = channel.buffer.names %}
chan {{ names.name }} = [{{ channel.buffer.capacity }}] of { {{ channel.types }} };
#define {{ channel.buffer.length }} len({{ names.name }})
{%- for head in channel.heads %}
#define {{ head.name }} {{ head.value }}
{%- endfor %}
#define {{ names.put }}({{ channel.parameters }}) \
  if \
  :: {{ channel.buffer.length }} == {{ channel.buffer.capacity }} -> {{ fail }} \
  :: {{ channel.buffer.length }} < {{ channel.buffer.capacity }} -> {{ names.name }}!{% for field in channel.buffer.fields %}({{ field.parameter }}){% if !loop.last %}, {% endif %}{% endfor %} \
  fi
{%- for (ty, sink) in channel.sinks %}
hidden {{ ty }} {{ sink }};
{%- endfor %}
#define {{ names.take }}() {{ names.name }}?{% for (_, sink) in channel.sinks %}{{ sink }}{% if !loop.last %}, {% endif %}{% endfor %}
{%- if channel.buffer.is_cleared %}
#define {{ names.clear }}() do :: {{ channel.buffer.length }} > 0 -> {{ names.take }}() :: {{ channel.buffer.length }} == 0 -> break od; skip
{%- endif %}
{% endfor %}
{%- for def in defs %}
#define {{ def.name }} {{ def.value }}
{%- endfor %}

/* With spin -DSURVEY, a search prints what it reaches. */
#ifdef SURVEY
#define reach(name) c_code { static char is__seen; if (!is__seen) { is__seen = 1; puts("reached " #name); fflush(stdout); } }
#else
#define reach(name) skip
#endif
{% if !buffers.is_empty() %}
byte shift;  /* 0 between steps */
{% endif %}
{#- `put` is a macro, as Spin misreads some conditional expressions in the argument of an inline. #}
{%- for buffer in buffers %}
#define {{ buffer.names.put }}({% for field in buffer.fields %}{{ field.parameter }}{% if !loop.last %}, {% endif %}{% endfor %}) \
  if \
  :: {{ buffer.length }} == {{ buffer.capacity }} -> {{ fail }} \
  :: else -> \
  {%- for field in buffer.fields %}
     {{ field.name }}[{{ buffer.length }}] = {{ field.parameter }}; \
  {%- endfor %}
     {{ buffer.length }}++ \
  fi

/* Removes the record at `shift`. */
inline {{ buffer.names.take }}() {
  {{ buffer.length }}--;
  do
  :: shift < {{ buffer.length }} ->
  {%- for field in buffer.fields %}
     {{ field.name }}[shift] = {{ field.name }}[shift + 1];
  {%- endfor %}
     shift++
  :: else -> break
  od;
  {%- for field in buffer.fields %}
  {{ field.name }}[shift] = 0;
  {%- endfor %}
  shift = 0
}
{% if buffer.is_cleared %}
inline {{ buffer.names.clear }}() {
  do
  :: {{ buffer.length }} > 0 ->
     {{ buffer.length }}--;
  {%- for field in buffer.fields %}
     {{ field.name }}[{{ buffer.length }}] = 0;
  {%- endfor %}
  :: else -> break
  od;
  skip
}
{% endif %}
{%- endfor %}
{%- for routine in routines %}
inline {{ routine.name }}() {
{{ routine.value }}
}
{% endfor %}
/* Each option is one indivisible step, so Spin stores one state for each state of the model. */
{%- for process in processes %}
{%- if !loop.first %}
{% endif %}
active proctype {{ process.name }}() {
end:
  do
{%- for option in process.options %}
{% if !loop.first %}
{% endif %}{{ option }}
{%- endfor %}
  od
}
{%- endfor %}
{%- if has_processes %}

/* Processes of your own go here, as pan finds no claim that has a process after it. */
{%- endif %}
{% for property in properties %}
/* {{ property.title }} */
{%- for line in property.lines %}
{{ line }}
{%- endfor %}
{% endfor %}
#ifdef SURVEY
/* One search for all the states that are asked for. */
never survey {
{%- if survey.len() > 20 %}
  skip;  /* pan keeps the number of the first statement in a byte, and numbers a loop after its body */
{%- endif %}
  do
  ::
{%- for line in survey %}
{{ line }}
{%- endfor %}
  od
}
#endif
