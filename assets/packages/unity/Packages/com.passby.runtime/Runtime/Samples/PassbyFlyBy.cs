using UnityEngine;

namespace Passby
{
    /// <summary>Moves an object of the sample scene past the camera, again and again.</summary>
    [AddComponentMenu("Passby/Samples/Passby Fly By")]
    public sealed class PassbyFlyBy : MonoBehaviour
    {
        [Tooltip("The object's velocity, in game units a second.")]
        public Vector3 velocity = new Vector3(30, 0, 0);
        [Tooltip("How long each pass lasts. The object is where the scene puts it half way through."), Min(0.1f)]
        public float seconds = 6;

        Vector3 middle;
        double time;

        void Awake()
        {
            middle = transform.position;
            Place();
        }

        void Update()
        {
            time += Time.deltaTime;
            Place();
        }

        void Place() { transform.position = middle + velocity * (float)(time % seconds - seconds / 2); }
    }
}
