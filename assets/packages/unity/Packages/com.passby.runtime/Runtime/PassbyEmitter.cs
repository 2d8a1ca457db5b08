using System;
using UnityEngine;
using UnityEngine.Events;

namespace Passby
{
    /// <summary>Gives a moving sound the Doppler and the falloff that were designed in Passby.</summary>
    /// <remarks>Put it beside an Audio Source. Without one it plays nothing, and works out the ratio for Wwise or FMOD.</remarks>
    [AddComponentMenu("Passby/Passby Emitter"), DisallowMultipleComponent, DefaultExecutionOrder(LateOrder)]
    public sealed class PassbyEmitter : PassbyMovingSound
    {
        // An update is not put off for a rounding error of this many seconds.
        const double ClockAllowance = 1e-5;

        [Tooltip("How motion bends the pitch. Pick one from Assets/Passby/Profiles.")]
        public PassbyProfile profile;
        [Tooltip("Multiplies all speeds, as a shot's scale does."), Min(0)]
        public float speedScale = 1;
        [Tooltip("The speed of sound in m/s, such as 1481 under water. At 0 it is that of the Passby project."), Min(0)]
        public float soundSpeed;
        [Tooltip("Gives each new ratio, for the middleware's game parameter.")]
        public UnityEvent<float> updated = new UnityEvent<float>();

        // These are saved so that a copy of a playing object does not take the shifted pitch for its base.
        [SerializeField, HideInInspector] float basePitch = 1;
        [SerializeField, HideInInspector] float writtenPitch = 1;

        Doppler doppler;
        double secondsSinceUpdate, secondsToWait;
        bool wasPlaying;
        int lastSample;

        /// <summary>The Doppler ratio, for the middleware's game parameter.</summary>
        public float Ratio { get; private set; } = 1;

        /// <summary>The shift, on top of the base pitch.</summary>
        public float Cents { get; private set; }

        /// <summary>The sound's pitch before the Doppler shift. Setting the source's pitch sets this too.</summary>
        public float BaseCents
        {
            get
            {
                ReadBasePitch();
                // A game may hold a sound with a pitch of 0, or reverse it with one below that.
                return basePitch == 0 ? 0 : (float)(1200 * Math.Log(Math.Abs(basePitch), 2));
            }
            set
            {
                ReadBasePitch();
                basePitch = (float)Math.Pow(2, value / 1200.0);
            }
        }

        public override void ResetMotion()
        {
            base.ResetMotion();
            doppler?.Reset();
            secondsSinceUpdate = secondsToWait = 0;
            Ratio = 1;
            Cents = 0;
#if UNITY_EDITOR || DEBUG
            PassbyLink.ReportGone(this);
#endif
        }

        internal override void Step()
        {
            Settings settings = profile != null ? profile.Content : null;
            if (settings == null)
            {
                ResetMotion();
                return;
            }
            if (CouldBeReused() && Own.HasJumped(settings.UnitsPerMetre)) ResetMotion();
            double delta = Time.deltaTime;
            secondsSinceUpdate += delta;
            bool isDue = secondsToWait <= ClockAllowance;
            if (isDue) secondsToWait += 1 / settings.UpdateRate;
            // Slow frames may be made up for by one early update, and no more.
            secondsToWait = Math.Max(secondsToWait - delta, -delta);
            if (isDue) Shift(settings);
        }

        protected override void LateUpdate()
        {
            base.LateUpdate();
            // A pitch that the game sets is heard at once, so its shift cannot wait for the next update.
            WritePitch();
        }

        void OnDisable()
        {
            ResetMotion();
            WritePitch();
        }

        void Shift(Settings settings)
        {
            bool isExact = settings.Velocity == "exact";
            // The game knows no exact velocity for an object without a body, so that estimate is always guarded.
            bool isGuarded = settings.JumpGuard || isExact;
            double teleportSpeed = isGuarded ? settings.GuardSpeedIn(soundSpeed) * settings.UnitsPerMetre : double.PositiveInfinity;
            Own.Move(teleportSpeed, isExact);
            Ears.Move(teleportSpeed, isExact);
            if (doppler == null) doppler = new Doppler(settings);
            doppler.Use(settings);
            Pitch pitch = doppler.Follow(secondsSinceUpdate, Own.Track, Ears.Track, speedScale, BaseCents, soundSpeed);
#if UNITY_EDITOR || DEBUG
            PassbyLink.ReportUpdate(this, secondsSinceUpdate, pitch);
#endif
            secondsSinceUpdate = 0;
            Ratio = (float)pitch.Ratio;
            Cents = (float)pitch.Cents;
            updated.Invoke(Ratio);
        }

        // A pool that leaves its objects active moves one while it is silent, or as it starts a sound.
        bool CouldBeReused()
        {
            AudioSource source = Source;
            if (source == null) return false;
            bool isPlaying = source.isPlaying;
            int sample = isPlaying && !source.loop ? source.timeSamples : 0;
            bool playsOn = wasPlaying && isPlaying && sample >= lastSample;
            wasPlaying = isPlaying;
            lastSample = sample;
            return !playsOn;
        }

        // A pitch that was not written here is one that the game or the designer has set.
        void ReadBasePitch()
        {
            if (Source != null && Source.pitch != writtenPitch) basePitch = writtenPitch = Source.pitch;
        }

        void WritePitch()
        {
            AudioSource source = Source;
            if (source == null) return;
            ReadBasePitch();
            source.pitch = (float)(basePitch * Math.Pow(2, Cents / 1200.0));
            writtenPitch = source.pitch;
        }
    }
}
